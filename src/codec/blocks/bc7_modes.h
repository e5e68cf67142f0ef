// The eight layouts of a BC7 block.
#pragma once

#include <stdint.h>

// A low bit that every channel of an endpoint has in common.
typedef enum LowBit { LOW_BIT_NONE, LOW_BIT_PER_ENDPOINT, LOW_BIT_PER_SUBSET } LowBit;

// In the order of the block's fields.
typedef struct Bc7Mode {
    uint8_t subsets, partition_bits, rotation_bits, selector_bits, color_bits, alpha_bits;
    uint8_t low_bit; // a LowBit
    uint8_t index_bits, second_index_bits;
} Bc7Mode;

// clang-format off
static const Bc7Mode BC7_MODES[8] = {
    // subsets, then bits of: partition, rotation, selector, colour, alpha; low bit; indices
    {3, 4, 0, 0, 4, 0, LOW_BIT_PER_ENDPOINT, 3, 0},
    {2, 6, 0, 0, 6, 0, LOW_BIT_PER_SUBSET,   3, 0},
    {3, 6, 0, 0, 5, 0, LOW_BIT_NONE,         2, 0},
    {2, 6, 0, 0, 7, 0, LOW_BIT_PER_ENDPOINT, 2, 0},
    {1, 0, 2, 1, 5, 6, LOW_BIT_NONE,         2, 3},
    {1, 0, 2, 0, 7, 8, LOW_BIT_NONE,         2, 2},
    {1, 0, 0, 0, 7, 7, LOW_BIT_PER_ENDPOINT, 4, 0},
    {2, 6, 0, 0, 5, 5, LOW_BIT_PER_ENDPOINT, 2, 0},
};
// clang-format on

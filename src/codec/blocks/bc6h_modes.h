// The fourteen layouts of a BC6H block.
#pragma once

#include <stdint.h>

// The channels of up to four endpoints: two for each subset.
enum { R0, G0, B0, R1, G1, B1, R2, G2, B2, R3, G3, B3, COMPONENT_COUNT };

// Bits that lie together in the block, and where they go.
typedef struct BitRun {
    uint8_t component, first_bit, count;
} BitRun;

typedef struct Bc6hMode {
    uint8_t subsets; // 0 for a reserved mode
    uint8_t endpoint_bits;
    uint8_t delta_bits[3]; // 0 where the later endpoints are whole, not differences from the first
    BitRun runs[25];       // up to one with a count of 0
} Bc6hMode;

// By the first bits of the block: two of them if they are below 2, and otherwise five.
extern const Bc6hMode BC6H_MODES[32];

enum { BC6H_PARTITION_BITS = 5 };

static inline uint32_t bc6h_index_bits(uint32_t subsets) {
    return subsets == 2 ? 3 : 4;
}

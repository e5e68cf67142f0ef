// Writes the bits of a BC7 block.
#pragma once

#include "codec/blocks/block.h"

#include <stdbool.h>

typedef struct Bc7Fields {
    uint8_t mode;
    uint8_t variant;     // the partition, or the rotation
    bool swaps_indices;  // in mode 4, gives colour the finer ones
    uint32_t ends[3][2]; // RGBA as a decoder widens it, from the low byte up, and rotated
    uint64_t indices[2]; // four bits for each texel; the second are alpha's, in modes 4 and 5
} Bc7Fields;

// Anchors may have any index.
void bc7_pack(const Bc7Fields *fields, uint8_t *block);

// Exactly this colour, for all texels.
void bc7_pack_flat(const uint8_t color[4], uint8_t *block);

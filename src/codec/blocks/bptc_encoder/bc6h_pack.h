// Writes the bits of a BC6H block.
#pragma once

#include "codec/blocks/bc6h_modes.h"

typedef struct Bc6hFields {
    uint32_t mode, partition;
    uint32_t codes[COMPONENT_COUNT]; // whole, and near enough to the first for the mode's deltas
    uint64_t indices;                // four bits for each texel; no anchor's has its high bit
} Bc6hFields;

void bc6h_pack(const Bc6hFields *fields, uint8_t *block);

#pragma once

#include "codec/blocks/block.h"

// These fill `f32`. A block of a reserved mode is black.
void bc6h_decode(const uint8_t *block, BlockTexels *texels);
void bc6h_signed_decode(const uint8_t *block, BlockTexels *texels);

// ETC2, and with it ETC1, whose blocks mean the same.
#pragma once

#include "codec/blocks/block.h"

// These fill `u8`.
void etc2_rgb_decode(const uint8_t *block, BlockTexels *texels);
void etc2_rgb_a1_decode(const uint8_t *block, BlockTexels *texels);
void etc2_rgba_decode(const uint8_t *block, BlockTexels *texels);

// The four opaque shades that one of the eight modifier tables makes of a colour, darkest first.
void etc1_shades(const uint8_t base[3], uint32_t table, uint8_t shades[4][4]);

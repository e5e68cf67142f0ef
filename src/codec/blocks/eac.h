// EAC: one channel in 8 bytes.
#pragma once

#include "codec/blocks/block.h"

// These fill `u16`.
void eac_r_decode(const uint8_t *block, BlockTexels *texels);
void eac_rg_decode(const uint8_t *block, BlockTexels *texels);
void eac_r_signed_decode(const uint8_t *block, BlockTexels *texels);
void eac_rg_signed_decode(const uint8_t *block, BlockTexels *texels);

// Sets only the alpha of `u8`.
void eac_decode_alpha(const uint8_t *block, BlockTexels *texels);

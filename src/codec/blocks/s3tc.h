// BC1 to BC5: S3TC, and RGTC, which stores each channel as BC3 stores alpha. The specification
// leaves rounding open. Values between the ends are rounded down, as stb_dxt expects when it
// encodes.
#pragma once

#include "codec/blocks/block.h"

// These fill `u8`.
void bc1_decode(const uint8_t *block, BlockTexels *texels);
void bc2_decode(const uint8_t *block, BlockTexels *texels);
void bc3_decode(const uint8_t *block, BlockTexels *texels);
void bc4_decode(const uint8_t *block, BlockTexels *texels);
void bc5_decode(const uint8_t *block, BlockTexels *texels);

// These fill `u16`.
void bc4_signed_decode(const uint8_t *block, BlockTexels *texels);
void bc5_signed_decode(const uint8_t *block, BlockTexels *texels);

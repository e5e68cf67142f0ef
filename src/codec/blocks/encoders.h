// From 4 x 4 texels to one block, through stb_dxt.
#pragma once

#include "codec/blocks/block.h"

// RGBA8, row by row. An encoder may change it.
typedef uint8_t TexelSquare[BLOCK_TEXELS][4];
typedef void BlockEncoder(TexelSquare texels, uint8_t *block);

// BC1 cuts alpha at 128. BC4 takes red, and BC5 green too; in their signed forms 0 stands for -1.
BlockEncoder encode_bc1, encode_bc2, encode_bc3, encode_bc4, encode_bc4_signed, encode_bc5,
    encode_bc5_signed;

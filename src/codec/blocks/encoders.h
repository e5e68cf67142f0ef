// BC1 to BC5, through stb_dxt.
#pragma once

#include "codec/blocks/block.h"

// All read `u8`, and have one effort. BC1 cuts alpha at 128. BC4 takes red, and BC5 green too; in
// their signed forms 0 stands for -1.
RunEncoder encode_bc1, encode_bc2, encode_bc3, encode_bc4, encode_bc4_signed, encode_bc5,
    encode_bc5_signed;

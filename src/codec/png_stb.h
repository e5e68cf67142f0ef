// Any kind of PNG, through stb_image.
#pragma once

#include "codec/png_chunks.h"

// The samples, tightly packed, in a block for free(). NULL on failure. A colour key adds alpha, and
// fewer than 8 bits are scaled to 0..255. A palette's indices come as grey does.
uint8_t *png_stb_decode(const PngChunks *png, Error *error);

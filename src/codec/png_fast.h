// A short cut for the PNGs that most textures are, in no more memory than their pixels take.
#pragma once

#include "codec/png_chunks.h"

// Takes those whose rows are the pixels: whole bytes, and no palette, colour key or interlacing.
bool png_fast_takes(const PngChunks *png);
// The samples, tightly packed, in a block for free(). NULL on failure.
uint8_t *png_fast_decode(const PngChunks *png, Error *error);

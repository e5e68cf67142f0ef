// UASTC LDR 4x4, which the Khronos Data Format Specification defines.
#pragma once

#include "image/image.h"

// The bytes of a level's blocks, with every layer and face.
size_t uastc_level_size(const Image *image, uint32_t level);

// Allocates and fills one level of an RGBA8 image. A block that is not valid is an error.
bool uastc_decode_level(const uint8_t *blocks, uint32_t level, Image *image, Error *error);

// A terrain layer's normal map and height map as one image of data, so that one lookup reads both:
//
//   red, green  the normal's X and Y (green up), as 128 + 127 n of 255
//   blue        the height h, from 0 to 1
//   alpha       (2 h - 1)^2, whose mips tell a shader how much the heights vary in a pixel
#pragma once

#include "image/image.h"

// Both are in a working format, and either may be NULL, for a flat normal or a height of a half.
// The smaller one is enlarged in place. The result is one level of RGBA8.
bool relief_create(Image *normals, bool is_green_down, Image *heights, Image *relief, Error *error);

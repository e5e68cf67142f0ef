// Normal maps from height maps.
#pragma once

#include "image/image.h"
#include "mip/filter.h"

// Makes a one-level RGBA16 tangent-space normal map (green up) from the red channel of level 0 of
// an image in a working format, read as data. Black to white rises 1/32 of the image's width, so
// the bumps don't depend on its resolution.
bool normals_from_height(const Image *height, Wrap wrap_u, Wrap wrap_v, Image *normals,
                         Error *error);

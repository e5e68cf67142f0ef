// Whether the driver samples a pixel format as its specification says.
#pragma once

#include "gpu/program.h"
#include "image/format.h"

// RGBA8 or a block format: as a texture, as a layer of an array, and on each face of a cube map.
bool probe_format(Programs *programs, PixelFormat format, Error *error);

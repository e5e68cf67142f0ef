// Publishes a terrain as one binary glTF 2.0 file: a mesh and an image for each chunk.
#pragma once

#include "terrain/bake.h"

#include <stdio.h>

// The baker's plan is per chunk. `jpeg_quality` is 0 for PNG. Images go to `stream` as they are
// baked, so it must be one that can seek. Errors don't name the file.
bool glb_write(Baker *baker, uint32_t jpeg_quality, FILE *stream, Error *error);

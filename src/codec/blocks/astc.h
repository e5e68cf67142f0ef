// ASTC in both directions, through Arm's library, on all cores.
#pragma once

#include "codec/blocks/block.h"
#include "image/image.h"

// Both images are allocated, and have one shape. `plain` is RGBA32F for an HDR format, else RGBA8.

bool astc_encode(const Image *plain, const Image *blocks, Effort effort, const Listener *listener,
                 Error *error);
// Fails on an invalid block, which a GPU would show in magenta.
bool astc_decode(const Image *blocks, const Image *plain, Error *error);

// What building mips and resizing make of their options.
#pragma once

#include "mip/kernel.h"
#include "mip/options.h"

const Kernel *kernel_for(const MipOptions *options);
Coding coding_for(const Image *image, const MipOptions *options);

// Whether the colour under alpha 0 is of no account. An image with nothing visible keeps its own.
bool alpha_hides_color(const Image *image);

// A cube's face doesn't continue at its own opposite edge.
static inline Wrap surface_wrap(const Image *image, Wrap wrap) {
    return image->faces == CUBE_FACES ? WRAP_CLAMP : wrap;
}

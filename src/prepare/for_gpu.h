// The steps of prepare.c that suit an image to OpenGL. None of them calls it.
#pragma once

#include "prepare/prepared.h"

// Whether a GPU samples the source's blocks as they are meant.
bool gpu_takes_blocks(const Preparation *work);
// Before the mips are built.
bool gpu_adapt_pixels(const Preparation *work, Error *error);
// The last step, for blocks and pixels alike.
bool gpu_finish_image(const Preparation *work, Error *error);

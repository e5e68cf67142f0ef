// The steps of prepare.c that suit an image to OpenGL. None of them calls it.
#pragma once

#include "prepare/prepared.h"

// For a recipe's `sharers`: a power of two, so that one more texture seldom changes the recipes.
uint32_t gpu_sharers(uint32_t count);
// The most bytes for each of so many textures; 0 for no limit.
uint64_t gpu_share(uint32_t sharers);
// What it takes in an engine, with every face and layer. Reads no pixels.
uint64_t gpu_bytes_of(Image image);
Allowance gpu_allowance(const Recipe *recipe);
// For a file of several frames: sets the result's animation, or says why it will stand still.
bool gpu_open_animation(const Preparation *work, GBytes *file, Error *error);
// Whether a GPU samples the source's blocks as they are meant.
bool gpu_takes_blocks(const Preparation *work);
// Before the mips are built.
bool gpu_adapt_pixels(const Preparation *work, Error *error);
// The last step, for blocks and pixels alike.
bool gpu_finish_image(const Preparation *work, Error *error);

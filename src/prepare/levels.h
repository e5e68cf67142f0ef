// The steps of prepare.c that decide which mip levels an image ends up with.
#pragma once

#include "mip/options.h"
#include "prepare/prepared.h"

// The one level of the source that is needed, or IMAGE_ALL. `is_one_layer` says that a layer or
// slice is being taken out.
uint32_t levels_choose_source(Preparation *work, bool is_one_layer);
// Whether the image has all the levels that its destination will get.
bool levels_are_ready(const Preparation *work);
MipOptions levels_options(const Preparation *work);
// Builds those that are missing, and pads the edges if that is asked for. Takes a working format.
bool levels_build(const Preparation *work, Error *error);
// Drops the levels that the recipe leaves out.
bool levels_keep_chosen(Preparation *work, Error *error);

// How far a stored mip level is from another of the same image, in what a filter does not decide.
#pragma once

#include "image/image.h"

// Of 255: the mean over a sample of soft patches, each by its largest channel. Both images have one
// working format and meaning. Where alpha `is_opacity`, only the colour that shows counts.
double level_difference(const Image *stored, const Image *rebuilt, uint32_t level, bool is_opacity);
// The same from the level before it, more roughly. That needs no mips to be built.
double level_step(const Image *stored, uint32_t level, bool is_opacity);

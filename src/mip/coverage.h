// Coverage: the share of texels that pass an alpha test.
#pragma once

#include "image/image.h"

// All take an image in a working format. A texel passes when its alpha is at least `cutoff`.

double coverage_of(const Image *image, ImagePart surface, float cutoff);

// Whether its first surface has holes, and is mostly solid elsewhere.
bool image_is_cutout(const Image *image);
// The same, from its coverage at these two cutoffs.
#define CUTOUT_SHOWING 0.1F
#define CUTOUT_SOLID 0.9F
bool coverages_make_cutout(double showing, double solid);

// Remaps the alpha of one surface, so that it has that coverage. False when out of memory.
bool coverage_set(const Image *image, ImagePart surface, float cutoff, double coverage);

// Remaps the alpha of each level after the first, so that its coverage is that of level 0.
// `surface.level` is ignored. False when out of memory.
bool coverage_keep(const Image *image, ImagePart surface, float cutoff);

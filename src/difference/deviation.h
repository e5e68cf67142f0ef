// How far the texels of two images are apart. Every face and layer counts.
#pragma once

#include "difference/pair.h"

// Sums and largest values, on the pair's scale, whose peak is 1.
typedef struct Deviation {
    double texels;
    double color_squared; // each texel adds the mean of its channels
    double alpha_squared;
    double most_color, most_alpha;
    double degrees, most_degrees;
} Deviation;

// The degrees are only `as_normals`. Z is worked out where the pair has two channels.
Deviation deviation_of(const ImagePair *pair, bool as_normals);
void deviation_add(Deviation *total, const Deviation *part);

// In decibels, and infinite where there is no error.
static inline double psnr_of(double squared, double texels) {
    return squared > 0 ? 10 * log10(texels / squared) : INFINITY;
}

// An RGB8 heat map of each texel's largest error, with the faces and layers one below another.
bool deviation_picture(const ImagePair *pair, Image *picture, Error *error);

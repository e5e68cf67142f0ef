// How the numbers of one surface are spread, channel by channel.
#pragma once

#include "prepare/stored_image.h"

enum { HISTOGRAM_BINS = 128 };

// In the units of a TexelValue. NaN and infinity are counted, and left out of the rest.
typedef struct Histogram {
    double least[4], mean[4], most[4];
    double start, end; // of the bins, which are even steps; in stops for floats that pass 1
    uint64_t bins[4][HISTOGRAM_BINS];
    uint64_t not_numbers, infinities; // texels
    bool is_integer, is_in_stops;
} Histogram;

void histogram_of(const StoredImage *stored, ImagePart surface, Histogram *histogram);

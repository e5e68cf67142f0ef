// Texels as a screen shows them, in steps of 255, whatever the image's depth.
#pragma once

#include "image/rect.h"
#include "mip/texel.h"

#include <stdlib.h>

typedef struct Shown {
    int32_t c[4];
} Shown;

// Float colour is linear; this clips it to what a screen shows and encodes it as sRGB, so that
// differences can be judged as they are for other images.
Texel texel_as_shown(const Image *image, Texel stored);

Shown shown_from_deep(const Image *image, const uint8_t *texels, size_t index);

// Of the first surface of an image in a working format.
static inline Shown shown_in_level(const Image *image, uint32_t level, uint32_t x, uint32_t y) {
    const size_t index = (size_t)y * level_extent(image->width, level) + x;
    if (image->format != FORMAT_RGBA8) {
        return shown_from_deep(image, image->data[level], index);
    }
    const uint8_t *bytes = image->data[level] + 4 * index;
    return (Shown){{bytes[0], bytes[1], bytes[2], bytes[3]}};
}

static inline Shown shown_at(const Image *image, uint32_t x, uint32_t y) {
    return shown_in_level(image, 0, x, y);
}

// In the colour channel that differs most.
static inline int32_t shown_distance(Shown a, Shown b) {
    return MAX(abs(a.c[0] - b.c[0]), MAX(abs(a.c[1] - b.c[1]), abs(a.c[2] - b.c[2])));
}

static inline int32_t shown_brightest(Shown texel) {
    return MAX(texel.c[0], MAX(texel.c[1], texel.c[2]));
}

static inline int32_t shown_darkest(Shown texel) {
    return MIN(texel.c[0], MIN(texel.c[1], texel.c[2]));
}

static inline int32_t shown_chroma(Shown texel) {
    return shown_brightest(texel) - shown_darkest(texel);
}

// The mean of at most 8 x 8 texels that are spread over a part of level 0. Colour that alpha hides
// counts as black.
Texel shown_mean(const Image *image, Rect rect);

// In any channel.
static inline float texel_distance(Texel a, Texel b) {
    float distance = 0;
    for (size_t c = 0; c < 4; c++) {
        distance = MAX(distance, fabsf(a.c[c] - b.c[c]));
    }
    return distance;
}

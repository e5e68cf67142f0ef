// Two images that are being compared, and the one scale on which their texels are read.
#pragma once

#include "image/convert.h"
#include "mip/texel.h"

// Both are in working formats, and have the same size, faces and layers.
typedef struct ImagePair {
    const Image *images[2];
    uint32_t level;
    uint32_t channels; // of red, green and blue: the first so many count
    // Light has no peak, and its errors count by their ratio. So floats are read as the bits of
    // halves, which rise with the logarithm, over those of the largest half.
    bool is_hdr;
} ImagePair;

// At level 0. Changes an image where the two store a colour in different ways: beside straight
// alpha it loses its premultiplication, and beside sRGB, floats take that curve.
bool pair_create(Image *first, Image *second, uint32_t channels, ImagePair *pair, Error *error);

static inline Texel pair_texel(const ImagePair *pair, size_t side, size_t index) {
    const Image *image = pair->images[side];
    Texel texel = texel_load(image->format, image->data[pair->level], index);
    for (size_t c = 0; pair->is_hdr && c < ALPHA; c++) {
        texel.c[c] =
            copysignf((float)float_to_half(fabsf(texel.c[c])) / LARGEST_HALF_BITS, texel.c[c]);
    }
    return texel;
}

static inline uint32_t pair_width(const ImagePair *pair) {
    return level_extent(pair->images[0]->width, pair->level);
}

static inline uint32_t pair_height(const ImagePair *pair) {
    return level_extent(pair->images[0]->height, pair->level);
}

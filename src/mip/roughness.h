// Roughness mips that make up for the bumps which a normal map's mips average away.
#pragma once

#include "image/image.h"
#include "mip/filter.h"

// How a material comes to its roughness and its bumps.
typedef struct RoughnessSource {
    // Of the roughness image, from 0. IMAGE_ALL is its alpha if it has any, and else its red.
    uint32_t channel;
    float factor;  // multiplies that image, or stands alone
    bool is_gloss; // the image's value is 1 - gloss * texel
    float gloss;
    float bump_strength;
} RoughnessSource;

// Makes an R16 image with a full chain, as large as the larger of the two. Takes level 0 of images
// in a working format; `roughness` may be NULL. docs/shading.md has the formula.
bool roughness_with_bumps(const Image *normals, const Image *roughness, RoughnessSource source,
                          Wrap wrap_u, Wrap wrap_v, Image *result, Error *error);

// Widens `channel` in the mips of a map that has one surface and a full chain. With `is_grey`, red,
// green and blue all get the result.
bool roughness_widen_mips(const Image *map, uint32_t channel, bool is_grey, const Image *normals,
                          Wrap wrap_u, Wrap wrap_v, Error *error);

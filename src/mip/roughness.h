// Roughness mips that make up for the bumps which a normal map's mips average away.
#pragma once

#include "mip/chain.h"

// How a material comes to its roughness and its bumps.
typedef struct RoughnessSource {
    uint32_t
        channel;  // of the roughness image, from 0; IMAGE_ALL for its alpha if it has any, else red
    float factor; // multiplies that image, or stands alone
    bool is_gloss; // the image's value is 1 - gloss * texel
    float gloss;
    float bump_strength;
} RoughnessSource;

// Makes an R16 image with a full chain, as large as the larger of the two. Takes level 0 of images
// in a working format; `roughness` may be NULL. docs/materials.md has the formula.
bool roughness_with_bumps(const Image *normals, const Image *roughness, RoughnessSource source,
                          const MipOptions *options, Image *result, Error *error);

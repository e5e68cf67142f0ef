// A material as the GPU needs it: programs, textures, samplers and a uniform block.
#pragma once

#include "gpu/pipeline.h"
#include "render/view.h"

typedef struct Surface {
    const Material *material;
    MaterialTextures textures;
    const Texture *environment;
    Blend blend; // never BLEND_AUTO
    Sampler sampler, clamped_sampler;
    Buffer block;
    // By look, by whether vertices come in world space, and by whether a mirror clips them.
    const Program *programs[LOOK_COUNT][2][2];
} Surface;

// A model's UVs follow the material's uv_origin and a shape's don't, so each needs its own surface.
Surface *surface_create(const WorldDesc *desc, uint32_t material, bool for_model);
void surface_destroy(Surface *surface);

static inline bool surface_blends(const Surface *surface) {
    return surface->blend >= BLEND_ALPHA;
}

// How many mip levels a filter reads: 0 (it keeps to level 0), 1 or 2.
uint32_t filter_levels_blended(Filter filter);

void surface_bind(const Surface *surface);

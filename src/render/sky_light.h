// A sky made ready to light physically based surfaces. docs/shading.md has the method.
#pragma once

#include "gpu/program.h"
#include "gpu/texture.h"

// What shaders/pbr.glsl reads.
typedef struct SkyLight {
    Texture *specular;   // a cube whose levels mirror the sky ever more roughly
    Texture *irradiance; // a cube of what a white matt surface shows, by its normal
    Texture *brdf_table;
} SkyLight;

enum { SKY_LIGHT_TEXTURES = sizeof(SkyLight) / sizeof(Texture *) };

// From any cube map. Draws, so it changes the bound target.
SkyLight *sky_light_create(const Texture *sky, Programs *programs, Error *error);
void sky_light_destroy(SkyLight *light);

// `sampler` is trilinear, and clamps.
void sky_light_bind(const SkyLight *light, Sampler sampler);

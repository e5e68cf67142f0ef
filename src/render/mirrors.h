// Planar mirrors: each is a second view of the scene, drawn through a hole that the stencil cuts.
#pragma once

#include "render/passes.h"

// Each costs a view of the whole scene, so those beyond the nearest few show just the sky.
enum { MAX_REFLECTING_MIRRORS = 16 };

typedef struct Mirrors {
    DrawKey keys[MAX_REFLECTING_MIRRORS]; // their items are objects
    vec4 planes[MAX_REFLECTING_MIRRORS];  // facing the eye
    Rect regions[MAX_REFLECTING_MIRRORS];
    uint32_t count;
} Mirrors;

// Call on a cleared frame. Leaves it holding the tinted reflections at the depth of their glass,
// with the stencil clear and `view` begun, so the rest of the scene can be drawn over it as usual.
bool mirrors_draw(World *world, const Viewpoint *view, Mirrors *mirrors, Error *error);

// Planar mirrors: each is a second viewpoint, drawn through a hole that the stencil cuts.
#pragma once

#include "render/pane.h"
#include "render/passes.h"

// Each draws the whole scene again, so those beyond the nearest few show just the sky.
enum { MAX_REFLECTING_MIRRORS = 16 };

typedef struct Mirrors {
    Pane panes[MAX_REFLECTING_MIRRORS], water;
    DrawKey keys[MAX_REFLECTING_MIRRORS + 1]; // of the mirrors, and then of the water
    uint32_t count;
    bool has_water;
} Mirrors;

// Call on a cleared frame. Leaves the tinted reflections at the depth of their glass, the stencil
// clear and passes_begin done, so the rest of the scene can be drawn on top as usual.
bool mirrors_draw(World *world, const Viewpoint *viewpoint, Mirrors *mirrors, Error *error);

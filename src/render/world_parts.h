// What a World holds. Private to render/.
#pragma once

#include "render/culler.h"
#include "render/draw_list.h"
#include "render/shadows.h"

// A triangle that covers the frame.
typedef enum Backdrop {
    BACKDROP_FAR, // the sky, or the background colour
    BACKDROP_CHECKERBOARD,
    BACKDROP_NEAR,
    BACKDROP_COUNT,
} Backdrop;

typedef struct World {
    Batches batches;
    // Each pass has a culler or, where that is NULL, a list.
    Culler *cullers[PASS_COUNT];
    DrawList lists[PASS_COUNT];
    bool has_objects[PASS_COUNT];
    bool uses_stencil;
    Ring *ring;
    Sky sky;
    Sampler clamped; // for the sky, and for the reflection in water
    VertexArray no_vertices;
    const Program *backdrops[BACKDROP_COUNT];
    Shadows *shadows;   // NULL if none would show
    Target *reflection; // in water; made on first use
    Target *probe;      // for frame_explain; made on first use
} World;

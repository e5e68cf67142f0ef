// What a World holds. Private to render/.
#pragma once

#include "render/culler.h"
#include "render/draw_list.h"

// A triangle that covers the frame.
typedef enum Backdrop {
    BACKDROP_FAR, // the sky, or the background colour
    BACKDROP_CHECKERBOARD,
    BACKDROP_NEAR,
    BACKDROP_COUNT,
} Backdrop;

struct World {
    Batches batches;
    Culler *culler;             // NULL with CULLING_OFF
    DrawList lists[PASS_COUNT]; // that of PASS_SOLID is empty if there is a culler
    bool uses_stencil;
    Buffer view_block;
    const Texture *environment;
    Sampler environment_sampler;
    VertexArray no_vertices;
    const Program *backdrops[BACKDROP_COUNT];
    Target *probe; // for frame_explain; made on first use
};

// The one frame function: the window, --output and every measurement draw through it.
#pragma once

#include "gpu/target.h"
#include "render/world.h"

// What --view chooses: what surfaces show, or a flat view of the texture (render/flat.h).
typedef enum View {
    VIEW_COLOR,
    VIEW_R, // a channel of the base colour as grey, as the file stores it
    VIEW_G,
    VIEW_B,
    VIEW_A,
    VIEW_MIP, // mip_level_color of the level in use
    VIEW_UV,
    VIEW_NORMALS,
    VIEW_LEVELS,
    VIEW_TILED,
    VIEW_COUNT,
} View;

static inline bool view_is_flat(View view) {
    return view >= VIEW_LEVELS;
}

typedef struct Frame {
    Camera camera;
    vec3 light; // towards the light
    double time;
    View view;         // not a flat one
    float exposure;    // stops, for HDR textures and skies
    bool checkerboard; // in place of the background colour, where there is no sky
    // The part of the target to draw, as it would be in the whole frame. Zeros for all of it.
    Rect region;
} Frame;

typedef struct FrameStats {
    uint32_t draw_calls;
} FrameStats;

// Adds to `stats`. Leaves the target bound, with no scissor. Fails on any OpenGL error.
bool frame_draw(World *world, const Frame *frame, Target *target, FrameStats *stats, Error *error);

// For the legend of VIEW_MIP. Levels past the last share its colour.
enum { MIP_LEVEL_COLORS = 12 };
Color mip_level_color(uint32_t level);

// What a frame is asked to show.
#pragma once

#include "image/rect.h"
#include "scene/scene.h"

// What --view chooses: what surfaces show, or a flat view of the texture (render/flat.h).
typedef enum View {
    VIEW_COLOR,
    VIEW_R, // a channel of the base colour as grey, with the file's own values
    VIEW_G,
    VIEW_B,
    VIEW_A,
    VIEW_MIP, // mip_level_color of the level in use
    VIEW_UV,
    VIEW_NORMALS,
    VIEW_ROUGHNESS, // each number times its map, as grey
    VIEW_METALLIC,
    VIEW_OCCLUSION,
    VIEW_EMISSIVE,
    VIEW_DENSITY, // texels a metre, in the colours of the mip levels
    VIEW_LEVELS,
    VIEW_TILED,
    VIEW_IMAGE, // the file's own numbers (stage/plate.h)
    VIEW_GRID,  // thumbnails, which need no stage
    VIEW_COUNT,
} View;

static inline bool view_is_flat(View view) {
    return view >= VIEW_LEVELS;
}

// Whether it shows what only `pbr` shading reads.
static inline bool view_shows_matter(View view) {
    return view >= VIEW_ROUGHNESS && view <= VIEW_EMISSIVE;
}

typedef struct Frame {
    Camera camera;
    Light light;
    float sky_rotation; // degrees
    double time;
    View view;              // not a flat one
    float exposure;         // stops, for HDR textures and skies, and `pbr` materials
    uint32_t weighed_layer; // from 1: a terrain shows that layer's weights in place of its colour
    bool checkerboard;      // in place of the background colour, where there is no sky
    // The part of the whole frame to draw, in its usual place. Zeros for the whole frame.
    Rect region;
} Frame;

typedef struct FrameStats {
    uint32_t draw_calls;
} FrameStats;

// For the legend of VIEW_MIP. Levels past the last share its colour.
enum { MIP_LEVEL_COLORS = 12 };
Color mip_level_color(uint32_t level);

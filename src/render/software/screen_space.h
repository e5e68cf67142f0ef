// A viewpoint's mapping from the world to pixels, for deciding on the CPU what is hidden.
#pragma once

#include "render/software/coverage_mask.h"
#include "render/viewpoint.h"

typedef struct ScreenSpace {
    // A point p lies at pixel middle + (x . p, y . p) / (w . p), counted from the top left.
    vec4 x, y, w;
    vec2 middle;
    float focal, near;
    Rect region;
    float margin, rounding;
} ScreenSpace;

static inline ScreenSpace screen_space(const Viewpoint *viewpoint) {
    ScreenSpace screen = {
        .middle = {(float)viewpoint->width / 2, (float)viewpoint->height / 2},
        .focal = viewpoint->focal,
        .near = viewpoint->near,
        .region = viewpoint->region,
        // Rasterisers snap corners to 1/256 of a pixel, and MSAA samples all over the pixel.
        .margin = 1.0F / 64 + (viewpoint->target->samples > 1 ? 0.5F : 0),
        .rounding = 8 * FLT_EPSILON * viewpoint->focal * glm_vec3_norm((float *)viewpoint->eye),
    };
    for (size_t i = 0; i < 4; i++) {
        screen.x[i] = viewpoint->view_projection[i][0] * screen.middle[0];
        screen.y[i] = viewpoint->view_projection[i][1] * -screen.middle[1];
        screen.w[i] = viewpoint->view_projection[i][3];
    }
    return screen;
}

// How many pixels the rasteriser may disagree with us by, at a distance of 1 / `inverse_depth`.
static inline float screen_margin(const ScreenSpace *screen, float inverse_depth) {
    return screen->margin + screen->rounding * inverse_depth;
}

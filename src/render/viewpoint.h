// Where the scene is seen from: the camera's own, or its reflection in a mirror.
#pragma once

#include "gpu/ring.h"
#include "gpu/target.h"
#include "render/view.h"
#include "shaders/bindings.h"

// The program to draw with: a View, or one of these.
enum { EFFECT_PROBE = VIEW_COUNT, EFFECT_MIRROR_TINT, EFFECT_WATER, EFFECT_SHADOW, EFFECT_COUNT };

typedef struct Viewpoint {
    const Frame *frame;
    const Target *target;
    FrameStats *stats;
    Ring *ring;
    Color background;
    uint32_t effect, probe_page;
    uint32_t width, height; // of the whole frame
    Rect region;            // the part that matters
    bool reflected;
    mat4 to_shadow_map;
    float shadow_texel; // its width in the world; 0 with no shadows

    mat4 view_projection;
    vec3 eye;
    vec3 right, up, forward; // a ray is forward + x right + y up, for x and y from -1 to 1
    float near;
    float focal;              // pixels for one unit at distance 1
    vec4 planes[VIEW_PLANES]; // of unit length, facing inwards
} Viewpoint;

// Fills in everything from `view_projection` on, from the earlier fields.
void viewpoint_aim(Viewpoint *viewpoint);

// The viewpoint through a mirror that lies in `plane`, which faces the eye, and covers `region`.
Viewpoint viewpoint_reflected(const Viewpoint *viewpoint, const vec4 plane, Rect region);

// The same viewpoint for a smaller target, which shows the whole frame.
Viewpoint viewpoint_shrunk(const Viewpoint *viewpoint, const Target *target);

static inline float plane_distance(const vec4 plane, const vec3 point) {
    return plane[0] * point[0] + plane[1] * point[1] + plane[2] * point[2] + plane[3];
}

static inline bool viewpoint_sees_sphere(const Viewpoint *viewpoint, const vec3 center,
                                         float radius) {
    bool inside = true;
    for (size_t i = 0; i < VIEW_PLANES; i++) {
        inside &= plane_distance(viewpoint->planes[i], center) >= -radius;
    }
    return inside;
}

// One coordinate of a point in clip space. The fourth, w, is its distance along the line of sight.
static inline float viewpoint_clip(const Viewpoint *viewpoint, const vec3 point,
                                   size_t coordinate) {
    const vec4 *matrix = viewpoint->view_projection;
    return matrix[0][coordinate] * point[0] + matrix[1][coordinate] * point[1] +
           matrix[2][coordinate] * point[2] + matrix[3][coordinate];
}

// Binds its target, and clears its region there to the background and the farthest depth.
void viewpoint_clear(const Viewpoint *viewpoint);

// Gives the viewpoint to the shaders.
bool viewpoint_upload(const Viewpoint *viewpoint, Error *error);
// Call before taking much from the ring, and when no earlier range is needed again. A frame that
// has taken much already gets a fence, so that the ring need not grow to hold the whole frame.
bool viewpoint_make_room(const Viewpoint *viewpoint, Error *error);

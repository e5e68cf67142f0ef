// What all draws from one viewpoint share. In a mirror, the eye and the rays are the reflected
// ones, so positions and lighting stay in the real world. Matches ViewBlock in render/blocks.h.
#include "bindings.h"

layout(std140, binding = BLOCK_VIEW) uniform View {
    mat4 view_projection;
    mat4 to_shadow_map; // from the world to its UV and depth
    vec4 eye;
    vec4 light;
    vec4 background;
    vec4 ray_right, ray_up, ray_forward;
    vec4 planes[VIEW_PLANES];
    vec4 mip_colors[MIP_COLORS];
    uvec2 ticks; // the time, in time.glsl's units
    vec2 frame_size;
    vec2 sky_turn; // the cosine and the sine of its rotation
    float time;    // seconds
    float light_intensity;
    float focal; // pixels for one unit at distance 1
    float near;
    float shadow_texel; // the width in the world of a texel of that map
    float exposure; // a factor
    int samples;
    int probe_page;
    int weighed_layer; // from 1, the terrain's layer whose weights are shown; else 0
} view;

bool in_frustum(vec3 center, float radius) {
    bool inside = true;
    for (int i = 0; i < VIEW_PLANES; i++) {
        inside = inside && dot(view.planes[i], vec4(center, 1.0)) >= -radius;
    }
    return inside;
}

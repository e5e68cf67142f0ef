// What one view of the scene shares. In a mirror's view, the eye and the rays are the reflected
// ones, so positions and lighting stay in the real world. Matches ViewBlock in render/view.c.
#include "bindings.h"

layout(std140, binding = BLOCK_VIEW) uniform View {
    mat4 view_projection;
    vec4 eye;
    vec4 light;
    vec4 clip_plane;
    vec4 background;
    vec4 ray_right, ray_up, ray_forward;
    vec4 mip_colors[MIP_COLORS];
    float exposure; // a factor
    int samples;
    int probe_page;
} view;

#version 450 core
// One triangle that covers the frame, at the far end of the depth range or else at the near one.
#include "view.glsl"

out vec3 direction;

void main() {
    vec2 corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    direction = (view.ray_forward + corner.x * view.ray_right + corner.y * view.ray_up).xyz;
#ifdef NEAREST
    gl_Position = vec4(corner, 1.0, 1.0);
#else
    gl_Position = vec4(corner, 0.0, 1.0);
#endif
}

#version 450 core
#include "view.glsl"

#include "environment.glsl"

in vec3 direction;
layout(location = 0) out vec4 fragment;

void main() {
#ifdef CHECKERBOARD
    ivec2 square = ivec2(gl_FragCoord.xy) / 16;
    fragment = vec4(vec3((square.x + square.y) % 2 == 0 ? 0.05 : 0.09), 1.0);
#else
    fragment = vec4(environment(direction), 1.0);
#endif
}

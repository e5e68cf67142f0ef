#version 450 core
// Dear ImGui's triangles, already placed by ui/gui/draw.c.

layout(location = 0) in vec2 in_position;
layout(location = 1) in vec2 in_uv;
layout(location = 2) in uint in_color;

noperspective out vec2 uv;
noperspective out vec4 color;

void main() {
    uv = in_uv;
    color = unpackUnorm4x8(in_color);
    gl_Position = vec4(in_position, 0.5, 1.0);
}

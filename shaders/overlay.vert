#version 450 core
// Boxes, lines and glyphs, already placed by ui/overlay.c.

layout(location = 0) in vec2 in_position;
layout(location = 1) in vec2 in_local;
layout(location = 2) in vec3 in_shape;
layout(location = 3) in vec4 in_color;

noperspective out vec2 local;
flat out vec3 shape;
flat out vec4 color;

void main() {
    local = in_local;
    shape = in_shape;
    color = in_color;
    gl_Position = vec4(in_position, 0.5, 1.0);
}

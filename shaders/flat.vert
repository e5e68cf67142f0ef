#version 450 core
// One triangle that covers the viewport.

noperspective out vec2 place; // 0 to 1, from the viewport's top left

void main() {
    place = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(2.0 * place.x - 1.0, 1.0 - 2.0 * place.y, 0.5, 1.0);
}

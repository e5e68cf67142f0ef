#version 450 core
// Copies the frame's bytes, which are sRGB already, to the window.

layout(binding = 0) uniform sampler2D frame;

layout(location = 0) out vec4 result;

void main() {
    // Blending leaves any alpha in the frame, and a compositor would let the desktop show through.
    result = vec4(texelFetch(frame, ivec2(gl_FragCoord.xy), 0).rgb, 1.0);
}

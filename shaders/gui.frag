#version 450 core
// The widgets go straight to the window, and blend as sRGB numbers, which is what text is made for.

layout(binding = 0) uniform sampler2D image;

noperspective in vec2 uv;
noperspective in vec4 color;

layout(location = 0) out vec4 result;

void main() {
#ifdef TEXTURED
    result = color * textureLod(image, uv, 0.0);
#else
    result = color;
#endif
}

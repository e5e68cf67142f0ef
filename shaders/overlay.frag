#version 450 core

layout(binding = 0) uniform sampler2D glyphs;

noperspective in vec2 local; // pixels from the middle of the shape, or the glyph's texel
flat in vec3 shape;          // half size, and corner radius; a negative radius marks a glyph
flat in vec4 color;

layout(location = 0) out vec4 result;

float rounded_box_coverage() {
    vec2 outside = abs(local) - shape.xy + shape.z;
    float to_edge = length(max(outside, 0.0)) + min(max(outside.x, outside.y), 0.0) - shape.z;
    return clamp(0.5 - to_edge, 0.0, 1.0);
}

void main() {
    float coverage = shape.z < 0.0 ? texelFetch(glyphs, ivec2(local), 0).r : rounded_box_coverage();
    // Blending in linear light makes bright text look fat and dark text thin; lean against that.
    float eased = color.g > 0.15 ? coverage * coverage : coverage * (2.0 - coverage);
    result = vec4(color.rgb, color.a * mix(coverage, eased, 0.7));
}

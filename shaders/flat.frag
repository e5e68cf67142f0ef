#version 450 core
// A rectangle of a texture, over a checkerboard.

layout(binding = 0) uniform sampler2D image;

// Matches FlatBlock in render/blocks.h.
layout(std140, binding = 0) uniform Flat {
    vec2 uv_corner, uv_size;
    float level; // negative: the sampler chooses
    float exposure;
    int taps; // a side of the grid of samples in each pixel, when the level is given
    bool is_hdr, premultiplied;
};

noperspective in vec2 place;

layout(location = 0) out vec4 result;

vec4 weighted(vec4 texel) {
    return premultiplied ? texel : vec4(texel.rgb * texel.a, texel.a);
}

void main() {
    vec2 uv = uv_corner + place * uv_size;
    vec2 pixel = fwidth(uv);
    vec4 color = vec4(0.0);
    if (level < 0.0) {
        color = weighted(texture(image, uv));
    }
    for (int i = 0; i < taps * taps; i++) {
        vec2 offset = (vec2(i % taps, i / taps) + 0.5) / float(taps) - 0.5;
        color += weighted(textureLod(image, uv + offset * pixel, level)) / float(taps * taps);
    }
    if (is_hdr) {
        color.rgb *= exp2(exposure);
    }
    ivec2 square = ivec2(gl_FragCoord.xy) / 8;
    result = vec4(color.rgb + (1.0 - color.a) * (((square.x ^ square.y) & 1) == 0 ? 0.2 : 0.4), 1.0);
}

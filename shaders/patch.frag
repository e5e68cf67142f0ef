#version 450 core
// One surface of an image, texel for texel: for the image view and for thumbnails.

layout(binding = 0) uniform sampler2D image;
layout(binding = 1) uniform sampler2D marks; // 1 over NaN and 0.5 over infinity, in every level

// Matches PatchBlock in render/blocks.h.
layout(std140, binding = 0) uniform Patch {
    vec4 channel; // a 1 for the one to show as grey; zeros for the colour
    vec4 even_square, odd_square; // of the backdrop
    vec2 uv_corner, uv_size;
    float square; // its side, in pixels
    float gain;
    int taps;        // a side of the grid of samples in each pixel; 0 for the one texel there
    int marks_level; // negative for no marks
    bool holds_numbers; // which go to the screen as they are, and not as light
    bool premultiplied, blends;
};

noperspective in vec2 place;

layout(location = 0) out vec4 result;

// The target encodes what is written, so a number is decoded to come out as itself.
vec3 as_light(vec3 number) {
    return mix(number / 12.92, pow((number + 0.055) / 1.055, vec3(2.4)), step(0.04045, number));
}

// A hidden colour must not leak into the average of a shrunk image.
vec4 weighted(vec4 texel) {
    return blends && !premultiplied ? vec4(texel.rgb * texel.a, texel.a) : texel;
}

void main() {
    vec2 uv = uv_corner + place * uv_size;
    vec2 pixel = fwidth(uv);
    ivec2 size = textureSize(image, 0);
    ivec2 texel = min(ivec2(uv * vec2(size)), size - 1);
    vec4 value = taps == 0 ? weighted(texelFetch(image, texel, 0)) : vec4(0.0);
    for (int i = 0; i < taps * taps; i++) {
        vec2 offset = (vec2(i % taps, i / taps) + 0.5) / float(taps) - 0.5;
        value += weighted(textureLod(image, uv + offset * pixel, 0.0)) / float(taps * taps);
    }

    float alpha = blends ? clamp(value.a, 0.0, 1.0) : 1.0;
    vec3 color = gain * (channel == vec4(0.0) ? value.rgb : vec3(dot(value, channel)));
    if (holds_numbers) {
        color = alpha * as_light(clamp(color / max(alpha, 1e-6), 0.0, 1.0));
    }
    ivec2 field = ivec2(gl_FragCoord.xy / square);
    color += (1.0 - alpha) * (((field.x ^ field.y) & 1) == 0 ? even_square : odd_square).rgb;

    if (marks_level >= 0) {
        ivec2 cell = ivec2(uv * vec2(textureSize(marks, 0))) >> marks_level;
        float mark = texelFetch(marks, min(cell, textureSize(marks, marks_level) - 1), marks_level).r;
        color = mark > 0.75 ? vec3(1.0, 0.0, 1.0) : mark > 0.25 ? vec3(0.0, 1.0, 1.0) : color;
    }
    result = vec4(color, 1.0);
}

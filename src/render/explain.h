// What the sampler does at one pixel.
#pragma once

#include "render/frame.h"

typedef struct Explanation {
    bool hit;         // false: background or sky, and nothing else is set
    uint32_t object;  // index in the scene of the nearest one that draws there
    float depth;      // of that surface, along the camera's line of sight
    float uv[2];      // as sampled: after tiling, before wrapping, from the image's top left
    bool textured;    // false: nothing below is set
    int32_t texel[2]; // in level 0, after wrapping; -1 on the border
    float lod;        // by the formula of the OpenGL specification, with the bias, not clamped
    uint32_t levels[2];
    float weights[2];
    float anisotropy; // the footprint's long side over its short one; an estimate
} Explanation;

// For the pixel (x, y), from the top left, of a frame of `width` x `height`. Finding the surface
// draws the scene once, and stops short of `textured`; explaining draws it twice.
bool frame_find_surface(World *world, const Frame *frame, uint32_t width, uint32_t height,
                        uint32_t x, uint32_t y, Explanation *explanation, Error *error);
bool frame_explain(World *world, const Frame *frame, uint32_t width, uint32_t height, uint32_t x,
                   uint32_t y, Explanation *explanation, Error *error);

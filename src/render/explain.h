// What the sampler does at one pixel.
#pragma once

#include "render/frame.h"

// One lookup in one image.
typedef struct Lookup {
    bool is_made; // false: there is no such image, and nothing below is set
    SlotChannel channel;
    float uv[2];      // after tiling, before wrapping, from the image's top left
    int32_t texel[2]; // in level 0, after wrapping; -1 on the border
    uint32_t size[2]; // of that level
    float lod;        // by the formula of the OpenGL specification, with the bias, not clamped
    uint32_t levels[2];
    float weights[2];
    float anisotropy; // the footprint's long side over its short one; an estimate
} Lookup;

typedef struct Explanation {
    bool hit;        // false: background or sky, and nothing else is set
    uint32_t object; // index in the scene of the nearest one that draws there
    float depth;     // of that surface, along the camera's line of sight
    float uv[2];     // of the base colour, even if that has no image
    // The rest is set only by frame_explain.
    Lookup slots[SLOT_COUNT]; // a terrain's first layer counts as its base colour
    bool is_pbr;              // false: the three below are not set
    float metallic, roughness, occlusion;
} Explanation;

// The texel that a coordinate comes to; -1 on the border.
int32_t wrap_texel(float coordinate, uint32_t extent, Wrap wrap);

// For the pixel (x, y), from the top left, of a frame of `width` x `height`. Finding the surface
// draws the scene once; explaining draws it again for each image.
bool frame_find_surface(World *world, const Frame *frame, uint32_t width, uint32_t height,
                        uint32_t x, uint32_t y, Explanation *explanation, Error *error);
bool frame_explain(World *world, const Frame *frame, uint32_t width, uint32_t height, uint32_t x,
                   uint32_t y, Explanation *explanation, Error *error);

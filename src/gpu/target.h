// What a frame is drawn into: an sRGB framebuffer with float depth and a stencil.
// Rectangles here are in pixels from the top left.
#pragma once

#include "gpu/texture.h"

typedef struct TargetDesc {
    uint32_t width, height;
    uint32_t samples; // 0 or 1 for no MSAA; more than the GPU has gets its most
    bool floats;      // linear RGBA32F, for numbers rather than colours
} TargetDesc;

typedef struct Target {
    uint32_t width, height, samples;
    bool floats;
    uint32_t framebuffer, color, depth;
    bool has_stencil;
    uint32_t resolved_framebuffer, resolved_color; // with MSAA
} Target;

Target *target_create(TargetDesc desc, Error *error);
void target_destroy(Target *target);

// The stencil doubles the size of the depth buffer, so a target has none until it is asked for.
void target_require_stencil(Target *target);

Rect target_rect(const Target *target);

// Draws go here from now on, over the whole of it.
void target_bind(const Target *target);
// Where clip space lands; it may reach outside the target.
void target_viewport(const Target *target, Rect rect);
// Draws and clears touch nothing outside `rect`, until the next target_bind.
void target_scissor(const Target *target, Rect rect);

void target_clear_color(const Target *target, const float linear[4]);
// Clears the stencil to 0 too.
void target_clear_depth(const Target *target, float depth);
void target_clear_stencil(const Target *target);

void target_bind_depth_texture(const Target *target, uint32_t unit);

// Into a new image: sRGB RGB8, or RGBA32F from a target of floats.
bool target_read(const Target *target, Image *image, Error *error);
// Copies it to the window's back buffer, which is of the same size.
void target_present(const Target *target);

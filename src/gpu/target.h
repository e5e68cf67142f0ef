// What a frame is drawn into: an sRGB framebuffer with float depth and a stencil.
// Rectangles here are in pixels from the top left.
#pragma once

#include "gpu/texture.h"

typedef enum TargetFormat {
    TARGET_SRGB,   // shaders write linear light, which OpenGL encodes
    TARGET_FLOATS, // linear RGBA32F, for numbers rather than colours
    TARGET_BYTES,  // RGBA8 that holds what shaders write, as the window does
    TARGET_DEPTH,  // no colour at all, and nothing to read back
} TargetFormat;

typedef struct TargetDesc {
    uint32_t width, height;
    uint32_t samples; // 0 or 1 for no MSAA; more than the GPU has gets its most
    TargetFormat format;
} TargetDesc;

typedef struct Target {
    uint32_t width, height;
    uint32_t samples; // as many as the driver gave, which may be more than were asked for
    uint32_t asked_samples;
    TargetFormat format;
    uint32_t framebuffer, color, depth;
    bool has_stencil;
    uint32_t resolved_framebuffer, resolved_color; // with MSAA
    // A copy of the colour that is not decoded, made when first needed, and the rows under it.
    uint32_t bytes, bytes_raised;
} Target;

Target *target_create(TargetDesc desc, Error *error);
// Replaces `*target`, which may be NULL, unless it was made from the same. Leaves NULL on failure.
bool target_fit(Target **target, TargetDesc desc, Error *error);
// Draws into one face of one level of a blank texture, which it borrows. It has no depth.
Target *target_create_for(const Texture *texture, uint32_t level, uint32_t face);
void target_destroy(Target *target);
// The window's back buffer, which has no depth and is never destroyed.
Target target_of_window(uint32_t width, uint32_t height);

// The stencil doubles the size of the depth buffer, so a target starts with none.
void target_require_stencil(Target *target);

Rect target_rect(const Target *target);

// Draws go here from now on, over the whole target.
void target_bind(const Target *target);
// Where clip space lands. The rectangle may reach outside the target.
void target_viewport(const Target *target, Rect rect);
// Draws and clears touch nothing outside `rect`, until the next target_bind.
void target_scissor(const Target *target, Rect rect);

// Binds the target, keeps draws within `rect`, and clears that to a colour.
void target_fill(const Target *target, Rect rect, Color color);
// These clear the target that is bound.
void target_clear_color(const float linear[4]);
// Clears the stencil to 0 too.
void target_clear_depth(const Target *target, float depth);
void target_clear_stencil(void);

// A zeroed sampler serves for texelFetch.
void target_bind_depth_texture(const Target *target, uint32_t unit, Sampler sampler);
// Resolves the target, and binds its colour.
void target_bind_color_texture(const Target *target, uint32_t unit, Sampler sampler);
// Resolves an sRGB target, and binds a texture whose texels are its stored bytes, not decoded,
// above `raised` rows that are undefined.
void target_bind_bytes_texture(Target *target, uint32_t raised, uint32_t unit);

// Into a new image: sRGB RGB8, RGBA32F or RGBA8, in the order of TargetFormat.
bool target_read(const Target *target, Image *image, Error *error);

// Immutable textures and sampler objects.
#pragma once

#include "image/rect.h"
#include "material/material.h"

typedef struct Texture {
    uint32_t name;
    uint32_t width, height, levels;
    PixelFormat format;
    uint32_t gl_format;
    char swizzle[4];
    bool is_cube;
    bool is_srgb;  // or colour that was made linear since its format has no sRGB form
    bool has_blue; // false for a two-channel normal map, whose Z must be worked out
    // Set by whoever has seen the pixels, for `auto` blending.
    bool translucent, premultiplied;
    bool looks_green_down; // likewise, for a normal map whose green is `auto`
    float mean[4];         // likewise, as a shader reads it
    bool changes;          // set by whoever will replace its texels, so that no copy is made of it
} Texture;

// Whether the driver takes it. OpenGL promises all of ours but S3TC, and ASTC is never asked of it.
bool texture_format_exists(PixelFormat format);

// Uploads every level of layer 0: a samplerCubeArray of one cube if the image has six faces.
// sRGB pixels in a format that OpenGL has no sRGB form of must be made linear first. With
// `driver_mips`, only level 0 is uploaded and glGenerateTextureMipmap makes the rest. Levels too
// large for the GPU are skipped, with a warning.
Texture *texture_create(const Image *image, bool driver_mips, const char *label,
                        const Listener *listener, Error *error);
// A square of floats, or a cube of them, whose texels are undefined until they are drawn.
Texture *texture_create_blank(uint32_t side, uint32_t levels, bool is_cube, const char *label);
// An array texture whose layers are copies of 2D textures of one size, format and swizzle.
Texture *texture_create_array(const Texture *const *layers, uint32_t count, const char *label);
void texture_destroy(Texture *texture);

// Uploads again, from an image like the one that it was created from.
void texture_replace(const Texture *texture, const Image *image, bool driver_mips);
// Uploads one rectangle of level 0 from an image of the texture's size and format.
void texture_update(const Texture *texture, const Image *image, Rect rect);

typedef struct Sampler {
    uint32_t name;
} Sampler;

Sampler sampler_create(const Sampling *sampling, const char *label);
// For a sampler2DShadow: the share of four depths that are no nearer than the one given. Outside
// the texture, that is all of them.
Sampler sampler_create_comparing(const char *label);
void sampler_destroy(Sampler *sampler);
// The anisotropy that the sampler really gets: 1 unless the filter is bilinear or trilinear.
float sampler_anisotropy(const Sampling *sampling);
// True only on a software rasteriser, for the reason in shaders/software_anisotropy.glsl.
bool sampler_leaves_anisotropy_to_shader(const Sampling *sampling);

void texture_bind(uint32_t unit, const Texture *texture, Sampler sampler);

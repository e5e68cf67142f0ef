// An image's numbers as its file has them, for reading texels and for the image view.
#pragma once

#include "prepare/summary.h"

typedef struct StoredImage {
    Summary summary; // of the file
    // Every surface in a working format, with NaN and infinity where the file has them.
    Image numbers;
    // What is drawn, where that differs: with the profile applied, and those values mended.
    Image colors;
    uint32_t own_levels; // the file's; any smaller ones were built
    bool has_bad_floats;
    bool is_signed; // 0 stands for -1
} StoredImage;

// Takes the recipe's file, usage, profile and mip settings, and its format if it has one. Builds
// the levels that an engine would, unless the recipe asks for one level. `embedded` is the file, if
// a model holds it, or NULL. Errors name the file, and leave nothing to free.
bool stored_image_load(const Recipe *recipe, GBytes *embedded, StoredImage *stored, Error *error);
// How far apart each number of the two is, in the levels that both have.
bool stored_image_difference(const StoredImage *a, const StoredImage *b, StoredImage *difference,
                             Error *error);
void stored_image_clear(StoredImage *stored);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(StoredImage, stored_image_clear)

static inline const Image *stored_image_colors(const StoredImage *stored) {
    return stored->colors.levels > 0 ? &stored->colors : &stored->numbers;
}

// Up to 255 or 65535 for unsigned integers, -1 to 1 for signed ones, and floats as they are.
typedef struct TexelValue {
    float channels[4];
    bool is_integer;
} TexelValue;

// `index` counts the surface's texels, row by row.
TexelValue stored_image_value(const StoredImage *stored, ImagePart surface, size_t index);

// "128", "0.25", "NaN" or "-inf".
typedef struct ValueText {
    char text[16];
} ValueText;
ValueText value_text(double value, bool is_integer);

// What OpenGL makes of a sampler's border colour for this file, if that is not the colour itself;
// else NULL.
const char *border_change(PixelFormat format, const char *swizzle);

// Settles what an image is for: by the user's word, else by the model or scene that uses it, else
// by its name and its set, else by what its file says, else by its content.
#pragma once

#include "check/dossier.h"
#include "check/glance.h"

// `use` is one of the dossier's, or NULL. The image is in a working format, with the meaning that
// its file gave it, and was `stored` so. Looks again for normals that are said to be there.
Purpose casting_settle(const Dossier *dossier, const Purpose *use, const Image *image,
                       PixelFormat stored, Glance *glance);

// Only formats of three or four channels of 8 bits have an sRGB twin on every GPU.
static inline bool could_be_srgb(const Image *image, PixelFormat stored) {
    return image->format == FORMAT_RGBA8 && format_info(stored)->channels >= 3;
}

// How its texels are to be read. Where a role leaves room for both sRGB and linear, the file
// decides.
Usage casting_usage(const Purpose *purpose, const Image *image, PixelFormat stored);

// The order of channels, such as "bgr", in which it would be a normal map, if not as it is; or
// NULL.
const char *casting_other_normal_order(const Image *image);

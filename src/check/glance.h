// What a sample of an image's texels shows, before its role is known.
#pragma once

#include "check/shown.h"
#include "mip/normal_survey.h"

enum { GLANCE_SPOTS = 256 };

typedef struct Glance {
    Shown texels[GLANCE_SPOTS];
    double chroma;    // the mean distance between a texel's brightest and darkest channel
    bool is_grey;     // nearly
    bool is_picture;  // it has colour, and its channels rise and fall together, as with light
    bool is_lavender; // what colour it has is that of a normal map, however odd
    bool holds_unit_vectors; // that may point any way, as normals in object space do
    bool has_holes;          // a good part of it has an alpha of 0
    // Where a normal map would have X, Y and Z: "rgb", "rg0", or in alpha as DXT5nm has them.
    char normal_layout[4];
    NormalSurvey normals;
} Glance;

// Takes the first surface of an image in a working format.
void glance_at(const Image *image, Glance *glance);
// For an image that is said to hold normals, and may have packed them. `stored` is its file's
// format.
void glance_unpack_normals(const Image *image, PixelFormat stored, Glance *glance);

// If anything else says so too.
static inline bool glance_allows_normals(const Glance *glance) {
    return glance->normals.is_normal_map || glance->normals.undoing != UNDO_NOTHING ||
           glance->is_lavender;
}

// A colour look-up table: as a strip, a square of tiles, a Hald image or a volume.
bool looks_like_lut(const Image *image);
// Twice as wide as high, with poles: its top and bottom rows vary far less than its middle.
bool looks_like_panorama(const Image *image);

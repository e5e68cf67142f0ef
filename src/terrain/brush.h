// What a stroke paints, and the shape that it leaves.
#pragma once

#include "terrain/rules.h"

typedef struct Brush {
    uint32_t layer;
    float radius;      // metres
    float strength;    // 0 to 1: the most that one stroke moves the weights towards its layer
    float hardness;    // 0 to 1: the share of a round brush's radius that is solid
    const Image *tip;  // from brush_tip_prepare, or NULL for a round brush
    const Rules *mask; // its layer goes only where these allow it; or NULL
    bool smooths;      // it moves the weights towards those round them, and has no layer
} Brush;

// Makes a tip of an image in a working format, in place. Its shape is its alpha, or where it is
// opaque throughout its brightness: white paints. Fails for a tip that would paint nothing.
bool brush_tip_prepare(Image *image, Error *error);
// The same from a file, which the error names. Clear `tip` even after a failure.
bool brush_tip_load(const char *path, Image *tip, Error *error);

// From 0 to `strength`, at (x, z) metres from the brush's centre, for texels `texel` metres wide.
// A tip's longer side spans the diameter, and its top points to -Z.
float brush_coverage(const Brush *brush, double x, double z, double texel);

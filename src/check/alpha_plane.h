// An image's alpha alone, a byte to a texel, which is quick to search and to halve.
#pragma once

#include "image/rect.h"
#include "mip/texel.h"

typedef struct AlphaPlane {
    uint8_t *texels; // free releases them
    uint32_t width, height;
} AlphaPlane;

// Of one level of the first surface of an image in a working format. Only 0 becomes 0.
bool alpha_plane_of(const Image *image, uint32_t level, AlphaPlane *plane, Error *error);
// Replaces `half`, which may be `plane`, with the next level by a box. Both sides are 2 or more.
bool alpha_plane_halve(const AlphaPlane *plane, AlphaPlane *half, Error *error);
void alpha_plane_clear(AlphaPlane *plane);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AlphaPlane, alpha_plane_clear)

// The share of the texels that pass an alpha test.
double alpha_plane_coverage(const AlphaPlane *plane, float cutoff);

typedef enum EdgeKind {
    EDGE_HIDDEN, // texels of alpha 0 that touch a visible one
    EDGE_SOFT,   // half-transparent ones
} EdgeKind;

enum { MOST_EDGE_SPOTS = 256 };

typedef struct EdgeSample {
    TexelPlace spots[MOST_EDGE_SPOTS]; // spread evenly over all that there are
    uint32_t count, total;
    Rect bounds; // of all of them
} EdgeSample;

// A small image gets fewer spots.
void alpha_plane_sample(const AlphaPlane *plane, EdgeKind kind, EdgeSample *sample);

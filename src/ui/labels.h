// The words that belong to a picture, in a window or not: the names of compared variants, the
// legends of the mip and density views, and the numbers of the levels. Each is left out where it
// doesn't fit.
#pragma once

#include "render/flat.h"
#include "stage/stage.h"
#include "ui/overlay.h"

// How much of the frame's bottom they may take.
#define LABELS_HEIGHT 80.0F

// A picture that has been drawn.
typedef struct Labelled {
    const Stage *stage;
    const Target *target;
    float scale;                   // pixels to a unit of the overlay
    Rect regions[MAX_VARIANTS];    // each variant's strip
    FlatView levels[MAX_VARIANTS]; // for VIEW_LEVELS
} Labelled;

// False for a plain picture, which then needs no font. `frame` is in the overlay's units.
bool labels_are_needed(const Request *request, Box frame);
void labels_add(const Labelled *picture, Overlay *overlay, Box frame);

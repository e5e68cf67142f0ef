// The state that the parts of the inspecting tool share.
#pragma once

#include "os/errand.h"
#include "prepare/histogram.h"
#include "viewer/tool.h"

// What fills the frame. PAIRING_USUAL is the open file, or the compared ones between their wipes.
typedef enum Pairing { PAIRING_USUAL, PAIRING_FIRST, PAIRING_OTHER, PAIRING_DIFFERENCE } Pairing;

typedef struct HistogramJob {
    Errand errand;
    Plate *plate;
    ImagePart surface;
    Histogram histogram;
} HistogramJob;

typedef struct DifferenceJob {
    Errand errand;
    Plate *first, *other, *difference;
    Error error; // if it has ended with no difference
} DifferenceJob;

typedef struct Inspector {
    ToolHost *host;
    Plate *latest, *previous; // the last two files that the image view has had
    bool keeps_previous;      // while others are opened
    Pairing pairing;
    DifferenceJob differing;
    HistogramJob counting;
    const Histogram *histogram; // that job's, once it is of what is on show; else NULL
    bool hides_grid;
} Inspector;

static inline bool inspector_is_on(const Inspector *inspector) {
    return inspector->host->stage->request.view == VIEW_IMAGE;
}

// The rest is for when it is on.

Arrangement inspector_arrangement(const Inspector *inspector, uint32_t variant);
// What the open file is held against, or NULL.
Plate *inspector_other(const Inspector *inspector);
void inspector_pair(Inspector *inspector, Pairing pairing);
// Also gives the request that face and layer, for the other views.
void inspector_show_surface(Inspector *inspector, ImagePart surface);
// To so many pixels a texel, about the middle of the frame.
void inspector_zoom_to(Inspector *inspector, double scale);

// Starts the work that what is on show needs, and takes in what has been done.
void inspector_update(Inspector *inspector);
void inspector_clear(Inspector *inspector);

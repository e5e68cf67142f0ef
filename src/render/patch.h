// A texture's first level in a rectangle of the frame, with no filter of the material's: the
// surfaces of the image view, and thumbnails.
#pragma once

#include "render/flat.h"

typedef enum Channel {
    CHANNEL_RGBA, // over the backdrop
    CHANNEL_RGB,  // with the colour that alpha hides
    CHANNEL_R,
    CHANNEL_G,
    CHANNEL_B,
    CHANNEL_A,
} Channel;

typedef enum Underlay { BACKDROP_CHECKER, BACKDROP_BLACK, BACKDROP_WHITE } Underlay;

// In their enums' order, then NULL.
extern const char *const SHOWN_CHANNEL_NAMES[], *const BACKDROP_NAMES[];

typedef struct Patch {
    const Texture *texture;
    const Texture *marks; // over NaN and infinity, as shaders/patch.frag reads it; or NULL
    FlatPlace place;
    Channel channel;
    Underlay backdrop;
    const Color *ground; // in place of the backdrop; or NULL
    bool holds_numbers;  // its texels go to the screen as they are, and not as light
    float stops;         // brighter
    float scale;         // of the screen
} Patch;

typedef struct Patcher Patcher;

// The programs must outlive the result.
Patcher *patcher_create(Programs *programs, Error *error);
void patcher_destroy(Patcher *patcher);

// Keeps the patches within `region` until patcher_end.
void patcher_begin(Patcher *patcher, const Target *target, Rect region);
// Adds to `stats`.
bool patcher_draw(Patcher *patcher, const Patch *patch, FrameStats *stats, Error *error);
// `drawn` says that all went well so far.
bool patcher_end(Patcher *patcher, bool drawn, Error *error);

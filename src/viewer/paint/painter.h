// The state that the parts of the painting tool share.
#pragma once

#include "terrain/painting.h"
#include "terrain/recovery.h"
#include "viewer/paint/baked.h"
#include "viewer/paint/layer_pictures.h"
#include "viewer/tool.h"

// Why unsaved strokes need no keeping. The next stroke ends it.
typedef enum Release { RELEASE_NONE, RELEASE_DISCARDED, RELEASE_COPIED } Release;

typedef struct Painter {
    ToolHost *host;
    bool on;
    // Both from the first P, for as long as the splat maps are the same files.
    Painting *painting;
    Recovery *recovery;
    Brush brush;
    Image tip;
    Rules rules; // the scene's, or if it has none, guessed ones
    LayerPictures pictures;
    bool shows_weights; // of the brush's layer
    bool stroking;
    Release release;

    Wish after_saving;   // what a question about unsaved strokes holds up
    Request replacement; // for WISH_LOAD

    const char *offered_for; // the splat map whose recovery copies have been looked for
    GPtrArray *left;         // of HeldFolder, while they are on offer: the last one now
    Recovered recovered;     // from that one

    bool shows_baked;
    uint32_t bake_size;
    BakedView baked;
} Painter;

static inline TerrainMaps *painter_maps(const Painter *painter) {
    return painter->host->stage->content->terrain;
}

static inline bool painter_is_on_example(const Painter *painter) {
    return painter->host->stage->content->subject.example != NULL;
}

// For a painting that starts, or moves to other maps.
void painter_take_rules(Painter *painter, const TerrainMaps *maps);
// Says in the window how it went.
void painter_switch_on(Painter *painter);
void painter_end_stroke(Painter *painter);
// Ends the painting. Strokes that were neither saved nor given up stay in the recovery copy.
void painter_end_painting(Painter *painter);

// Whether anything would be lost if the window ended now.
bool painter_has_strokes_to_keep(const Painter *painter);
// Hands what was painted on to the textures and the recovery copy.
void painter_pass_on_changes(Painter *painter);

// Where the cursor meets the terrain, while painting is on.
bool painter_pick(const Painter *painter, float hit[3]);

// Paints a terrain's splat maps, with undo. Needs no OpenGL: whoever draws asks what has changed.
#pragma once

#include "terrain/brush.h"
#include "terrain/history.h"
#include "terrain/load.h"

typedef struct Painting Painting;

// Borrows `maps` and changes its splat maps. Fails if strokes could never be saved to their files.
Painting *painting_create(TerrainMaps *maps, Error *error);
void painting_destroy(Painting *painting);

// Fails, with the cure, for a layer that the terrain lacks or has no splat map for.
bool painting_check_layer(const Painting *painting, uint32_t layer, Error *error);

// Paints from the stroke's last point to (x, z), or starts a stroke there. A stroke has one layer:
// a brush with another starts the next.
void painting_stroke_to(Painting *painting, const Brush *brush, float x, float z);
// The stroke goes on, but its next point isn't joined to its last.
void painting_lift(Painting *painting);
// Makes the stroke one step of undo.
void painting_end_stroke(Painting *painting);

// False if there is nothing to undo, or to redo.
bool painting_travel(Painting *painting, Travel travel);

// What has changed in a splat map since this was last called for it.
TexelRect painting_take_changes(Painting *painting, uint32_t splat);

bool painting_is_unsaved(const Painting *painting);
bool painting_save(Painting *painting, Error *error);

// Moves to `reloaded`, while the old maps still exist. What was read is replaced if it `is_stale`
// or there are unsaved strokes; otherwise another program's change becomes a step of undo. False,
// with nothing changed, if the splat maps are other files, or of another size or depth.
bool painting_adopt(Painting *painting, TerrainMaps *reloaded, bool is_stale);

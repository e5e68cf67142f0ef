// Paints a terrain's splat maps, with undo. Needs no OpenGL: whoever draws asks what has changed.
#pragma once

#include "terrain/brush.h"
#include "terrain/history.h"
#include "terrain/load.h"

typedef struct Canvas Canvas;

// Borrows `maps` and changes its splat maps. Fails if strokes could never be saved to their files.
Canvas *canvas_create(TerrainMaps *maps, Error *error);
void canvas_destroy(Canvas *canvas);

// Fails, with the cure, for a layer that the terrain lacks or has no splat map for.
bool canvas_check_layer(const Canvas *canvas, uint32_t layer, Error *error);

// Paints from the stroke's last point to (x, z), or starts a stroke there. A stroke has one layer:
// a brush with another starts the next.
void canvas_paint(Canvas *canvas, const Brush *brush, float x, float z);
// The stroke goes on, but its next point isn't joined to its last.
void canvas_lift(Canvas *canvas);
// Makes the stroke one step of undo.
void canvas_end_stroke(Canvas *canvas);

// False if there is nothing to undo, or to redo.
bool canvas_travel(Canvas *canvas, Travel travel);

// What has changed in a splat map since this was last called for it.
TexelRect canvas_take_changes(Canvas *canvas, uint32_t splat);

bool canvas_is_unsaved(const Canvas *canvas);
bool canvas_save(Canvas *canvas, Error *error);

// Moves to `reloaded`, while the old maps still exist. Unsaved strokes replace what was read;
// otherwise a change that another program made becomes a step of undo. False, with nothing
// changed, if the splat maps are other files, or of another size or depth.
bool canvas_adopt(Canvas *canvas, TerrainMaps *reloaded);

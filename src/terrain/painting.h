// Paints a terrain's splat maps, with undo. Needs no OpenGL: whoever draws asks what has changed.
#pragma once

#include "terrain/brush.h"
#include "terrain/history.h"
#include "terrain/splat_file.h"

typedef struct Painting Painting;

// Borrows `maps` and changes its splat maps. Fails if strokes could never be saved to their files.
Painting *painting_create(TerrainMaps *maps, Error *error);
void painting_destroy(Painting *painting);

// Fails, with the cure, for a layer that the terrain lacks or has no splat map for.
bool painting_check_layer(const Painting *painting, uint32_t layer, Error *error);

// Paints from the stroke's last point to (x, z), or starts a stroke there. A stroke has one layer:
// a brush with another starts the next.
void painting_stroke_to(Painting *painting, const Brush *brush, float x, float z);
// Paints the whole terrain by the rules, as one step of undo. False if that changes nothing.
bool painting_apply_rules(Painting *painting, const Rules *rules);
// The stroke goes on, but its next point isn't joined to its last.
void painting_lift(Painting *painting);
// Makes the stroke one step of undo.
void painting_end_stroke(Painting *painting);

// False if there is nothing to undo, or to redo.
bool painting_travel(Painting *painting, Travel travel);

// What has changed in a splat map since this was last called for it.
Rect painting_take_changes(Painting *painting, uint32_t splat);

// Whether the maps differ from their files: by strokes, or because the files have changed.
bool painting_is_unsaved(const Painting *painting);
// Of each map, as it was when last in step with its file.
const Fingerprint *painting_base(const Painting *painting);

// Reads the files, and returns the path of one that someone else has changed, or NULL. A file that
// is gone has nothing to lose, and only makes the painting unsaved.
const char *painting_look_at_files(Painting *painting);
// Replaces the files as they were at the last look, and fails if they have changed since.
bool painting_save(Painting *painting, Error *error);
// Takes what the files hold, as a step of undo. False, with nothing changed, if they cannot be read
// or are of another size or depth.
bool painting_revert(Painting *painting);
// Takes the maps and the base of an earlier painting, as a step of undo. They must be alike.
void painting_restore(Painting *painting, const Image *splats, const Fingerprint *base);

// Whether the splat maps are the same files, of the same size and depth.
bool painting_can_adopt(const Painting *painting, const TerrainMaps *reloaded);
// Moves to `reloaded`, if it can, while the old maps still exist. What was read is replaced if it
// `is_stale` or there are unsaved strokes; otherwise another program's change becomes a step of
// undo.
bool painting_adopt(Painting *painting, TerrainMaps *reloaded, bool is_stale);

// A copy of unsaved strokes that outlives the process. Strokes are written as they are made, on the
// queue, into a folder that the process holds; a copy that no one holds was left by a window that
// ended without saving.
#pragma once

#include "os/held_folder.h"
#include "terrain/recovery_file.h"

typedef struct Recovery Recovery;

// Writes nothing yet. The listener hears if a copy cannot be written.
Recovery *recovery_create(const TerrainMaps *maps, const Listener *listener, Error *error);
// Leaves on the disk whatever the last update left. Does nothing to NULL.
void recovery_destroy(Recovery *recovery);

// Says that this part of a splat map has changed.
void recovery_note(Recovery *recovery, uint32_t splat, Rect changed);
// Call it often: starts to write what has changed, unless a write is under way. `base` is
// painting_base while there are strokes to keep; NULL removes the copy.
void recovery_update(Recovery *recovery, const TerrainMaps *maps, const Fingerprint *base);
// The same, but returns only when the disk is up to date.
void recovery_finish(Recovery *recovery, const TerrainMaps *maps, const Fingerprint *base);

// The HeldFolders of the copies that were left for this terrain, the newest last. The array
// releases those that stay in it.
GPtrArray *recovery_find_left(const Terrain *terrain);
bool recovery_read_left(const HeldFolder *left, Recovered *recovered, Error *error);
// Takes the folder over, so that restored strokes are on the disk at every moment. Only before the
// first stroke.
void recovery_continue(Recovery *recovery, HeldFolder *left);

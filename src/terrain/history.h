// Undo and redo for splat maps, by keeping the rectangles that each change covered. Maps and
// rectangles come in arrays of TERRAIN_MAX_SPLATS.
#pragma once

#include "scene/terrain.h"
#include "terrain/texels.h"

// Past this many bytes the oldest steps are forgotten; the newest never is.
enum { HISTORY_MAX_BYTES = 256 << 20 };

// Zeros are an empty history.
typedef struct History {
    GQueue done, undone; // the nearest step first
    size_t bytes;
    uint64_t state, states_made; // the same `state` means the same pixels
} History;

// Remembers that `rects` of the maps were as they are in `before`, and forgets what could be
// redone. Without the memory to do so, it forgets everything.
void history_record(History *history, const Image *before, const Rect *rects);

typedef enum Travel { TRAVEL_UNDO, TRAVEL_REDO } Travel;

// Changes `splats` by one step and says where. False if there is no such step.
bool history_travel(History *history, Travel travel, Image *splats, Rect *rects);

void history_forget(History *history);

// Saving splat maps under other names, when their own files cannot or should not be replaced.
#pragma once

#include "viewer/paint/painter.h"

// Adds an answer with `action` for each of at most `most` folders that can be written: the maps'
// own, the working folder and the home folder. Each starts with `words`.
void copies_offer(const Painter *painter, const Terrain *terrain, Action action, uint32_t most,
                  const char *words);
// Saves into the folder of the answer with that index, and says in the window how it went.
bool copies_save(Painter *painter, const TerrainMaps *maps, uint32_t index);

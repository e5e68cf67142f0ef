// Writes a terrain as the parts that an engine's own terrain takes: heights, splat maps and layers.
#pragma once

#include "terrain/engine/heights.h"

typedef struct EngineFolder {
    const char *path;        // made if it is missing
    const char *name;        // that the files start with; UTF-8
    const GPtrArray *spared; // the inputs, for output_spares
    const Listener *listener;
} EngineFolder;

// Each file is replaced atomically, and none is unless every input can be read and every name
// written. Errors name the file.
bool engine_folder_write(const EngineFolder *folder, const Scene *scene, const TerrainMaps *maps,
                         RawHeights *raw, Error *error);

// A terrain's shape in the files that engines import, at the heightmap's full resolution.
#pragma once

#include "terrain/engine/files.h"
#include "terrain/load.h"

// What an importer must be told of a file with no header.
typedef struct RawHeights {
    uint32_t side;
    float lowest, highest; // metres at 0 and at 65535
} RawHeights;

// Writes the EXR, the R16 and the ground's normal map. Errors name the file.
bool engine_write_heights(const EngineFiles *files, const TerrainMaps *maps, RawHeights *raw,
                          Error *error);

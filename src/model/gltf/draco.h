// KHR_draco_mesh_compression: fills in the columns of the primitives that have it.
#pragma once

#include "model/gltf/document.h"
#include "model/primitive.h"

typedef struct DracoColumn {
    uint32_t id;
    Column *column; // as its accessor describes it, with no data yet
} DracoColumn;

typedef struct DracoPrimitive {
    Primitive *primitive;
    const uint8_t *bytes;
    size_t size;
    DracoColumn columns[SEMANTIC_COUNT + 2 * MOST_INFLUENCES];
    uint32_t column_count;
    struct DracoMesh *decoded;
    bool is_sound;
} DracoPrimitive;

// An empty list of DracoPrimitive. What they decode lasts as long as the list.
GArray *draco_list_create(void);
// On all cores.
bool draco_unpack(GArray *list, Error *error);

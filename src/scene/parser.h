// What the parts of the scene file reader share.
#pragma once

#include "scene/scene.h"
#include "json/json.h"

typedef struct SceneParser {
    Scene *scene;
    JsonFolder folder; // the scene file's
    const Listener *listener;
    GHashTable *material_indices; // by name
    uint32_t plain_material;      // for shapes that name none; UINT32_MAX until one is needed
    GHashTable *model_paths;      // as written, to as found
    Error *error;
} SceneParser;

// Any but [0, 0, 0]. It is given length 1.
bool read_direction(Json json, vec3 direction, Error *error);

static inline bool read_vector(Json json, vec3 vector, Error *error) {
    return json_numbers(json, 3, -JSON_NUMBER_MOST, JSON_NUMBER_MOST, vector, error);
}

// The parts of the scene file reader. load.h is the way in.
#pragma once

#include "scene/json.h"
#include "scene/json_text.h"
#include "scene/scene.h"

typedef struct Reader {
    Scene *scene;
    const char *folder; // the scene file's
    const Listener *listener;
    GHashTable *material_indices; // by name
    uint32_t plain_material;      // for shapes that name none; UINT32_MAX until one is needed
    GHashTable *model_paths;      // as written, to as found
    Error *error;
} Reader;

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

bool read_materials(Reader *reader, Json materials);
// Sets the keys that `json` has, and leaves the rest.
bool read_material(const Reader *reader, Json json, Material *material);
// The index of the material that `name` names.
bool read_material_name(const Reader *reader, Json name, uint32_t *index);
bool read_objects(Reader *reader, Json list, JsonText *source);
bool read_terrain(Reader *reader, Json json, Json materials);

// Any but [0, 0, 0]. It is given length 1.
bool read_direction(Json json, vec3 direction, Error *error);

static inline bool read_vector(Json json, vec3 vector, Error *error) {
    return json_numbers(json, 3, -JSON_NUMBER_MOST, JSON_NUMBER_MOST, vector, error);
}

// `text` has a zero byte after its `size`, and is changed in place. Errors don't name the file.
bool read_scene(Scene *scene, char *text, size_t size, const char *folder, const Listener *listener,
                Error *error);

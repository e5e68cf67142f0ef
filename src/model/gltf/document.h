// A .gltf or .glb file as a JSON tree whose top-level lists are indexed.
#pragma once

#include "model/import.h"
#include "json/json.h"

typedef enum GltfList {
    GLTF_ACCESSORS,
    GLTF_BUFFERS,
    GLTF_VIEWS,
    GLTF_IMAGES,
    GLTF_MATERIALS,
    GLTF_MESHES,
    GLTF_NODES,
    GLTF_SAMPLERS,
    GLTF_SCENES,
    GLTF_SKINS,
    GLTF_TEXTURES,
    GLTF_LIST_COUNT,
} GltfList;

typedef struct GltfItem {
    Json json;
    void *made; // what a reader has made of it, so that this is done once; else NULL
} GltfItem;

// Its Json values point into it, so it must stay where it is.
typedef struct Gltf {
    Import *import;
    Error *error;
    cJSON *tree;
    Json root, lists[GLTF_LIST_COUNT];
    GltfItem *items[GLTF_LIST_COUNT];
    uint32_t counts[GLTF_LIST_COUNT];
    GBytes *binary;       // a GLB's own buffer, or NULL
    GPtrArray *files;     // of GBytes that last as long as the document
    uint64_t image_bytes; // in its views, plus 1; 0 until they are counted
} Gltf;

// Checks the version and the extensions. Clear the document either way.
bool gltf_open(Gltf *gltf, Import *import, GBytes *file, Error *error);
void gltf_clear(Gltf *gltf);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Gltf, gltf_clear)

// The item of `list` whose index `reference` holds, or NULL if that is absent.
bool gltf_follow(const Gltf *gltf, Json reference, GltfList list, GltfItem **item);
// The same for a key that `object` must have. NULL on failure.
GltfItem *gltf_require(const Gltf *gltf, const Json *object, const char *key, GltfList list);

// An object's entry for an extension. `holder` is filled in, and must outlive the result.
Json gltf_extension(const Json *object, const char *name, Json *holder);
// Its name, or "". The text belongs to the tree.
const char *gltf_name(const Json *object);
// Members of an object. Each leaves its result alone when the key is absent.
bool gltf_count(const Gltf *gltf, const Json *object, const char *key, uint32_t *count);
bool gltf_number(const Gltf *gltf, const Json *object, const char *key, float *number);
bool gltf_numbers(const Gltf *gltf, const Json *object, const char *key, uint32_t count,
                  float *numbers);

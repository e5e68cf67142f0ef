// From assimp's materials to ours.
#pragma once

#include "model/import.h"

// Which of a mesh's coordinates a material's texture uses, and how it moves them.
typedef struct UvSource {
    uint32_t set;
    float rows[2][3];
} UvSource;

// Copies the images that the material has inside the model to `embedded_images`.
Material import_material(const Import *import, uint32_t index, GHashTable *embedded_images,
                         const Listener *listener);
// Notes in the trail every image that the material names, also of kinds that are not shown.
void import_note_images(const Import *import, uint32_t index);
UvSource import_uv_source(const Import *import, uint32_t material);

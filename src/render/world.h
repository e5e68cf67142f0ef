// A scene made ready to draw: its meshes, materials and objects on the GPU, sorted into batches.
#pragma once

#include "render/world_desc.h"

extern const char *const CULLING_NAMES[]; // in Culling's order, then NULL

typedef struct World World;

// The scene, the textures and the programs must outlive the world, and the scene must not change:
// for another setting, make another world.
World *world_create(const WorldDesc *desc, Error *error);
void world_destroy(World *world);

// Turns the terrain that a scene describes into chunk meshes and splat maps. Needs no OpenGL and
// is safe off the main thread. Errors name the file.
#pragma once

#include "scene/scene.h"
#include "terrain/ground.h"

// What drawing, picking, painting and baking share.
typedef struct TerrainMaps {
    Terrain terrain; // a copy of the scene's
    Ground ground;
    // One level of linear RGBA8 or RGBA16, with 0 in each channel that the file lacks. Upload each
    // as it is, with no mips and no padding: what lies under alpha 0 is a weight too.
    Image splats[TERRAIN_MAX_SPLATS];
    bool splat_has_alpha[TERRAIN_MAX_SPLATS]; // in its file
} TerrainMaps;

// Reads the heightmap and the splat maps, but not the layers.
TerrainMaps *terrain_maps_load(const Terrain *terrain, const Listener *listener, Error *error);
// Reads one splat map of `maps->terrain` into its zeroed place.
bool terrain_splat_load(TerrainMaps *maps, uint32_t index, const Listener *listener, Error *error);
void terrain_maps_destroy(TerrainMaps *maps);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TerrainMaps, terrain_maps_destroy)

// Adds a mesh and an object for each chunk, with the terrain's material.
bool terrain_add_chunks(Scene *scene, const TerrainMaps *maps, Error *error);

// Its first surface in a working format, as data.
bool terrain_heightmap_load(const char *path, const Listener *listener, Image *image, Error *error);
// The first surface of a layer's file in a working format, opaque: a layer's alpha is ignored.
bool terrain_layer_load(const char *path, const Listener *listener, Image *image, Error *error);
// Fails unless each of its images can be read.
bool terrain_layer_check(const TerrainLayer *layer, Error *error);
// Its normal map and height map as in mip/relief.h. It has one at least, and its green is settled.
bool terrain_relief_load(const TerrainLayer *layer, const Listener *listener, Image *image,
                         Error *error);

// The names of the files in a folder for an engine's own terrain.
#pragma once

#include "scene/terrain.h"

// Each path is interned, and NULL where the terrain has nothing for it.
typedef struct EngineFiles {
    // As the folder holds it: an EXR in metres, splat maps whose weights sum to 1, and PNGs of the
    // layers. Every normal map has its green up, and any height map in its alpha too.
    Terrain terrain;
    const char *raw_heights, *ground_normals, *scene;
    const char *godot_scene, *godot_shader;
    const char *godot_reliefs[TERRAIN_MAX_LAYERS]; // the layer's normal map, or else its height map
} EngineFiles;

// All but the shader start with `name`.
EngineFiles engine_files(const char *folder, const char *name, const Terrain *terrain,
                         const Material *material);

// The images that the Godot scene reads. Unref the array.
GPtrArray *engine_files_for_godot(const EngineFiles *files);
// Godot's settings for such an image. Interned.
const char *godot_import_path(const char *image);
// Every path. Unref the array.
GPtrArray *engine_files_all(const EngineFiles *files);

// A scene for Godot 3 that draws a folder's terrain with assets/godot/mipwalk_terrain.shader.
#pragma once

#include "terrain/engine/files.h"
#include "terrain/ground.h"

// Writes the scene, the shader and each image's import settings. Errors name the file.
bool engine_write_godot(const EngineFiles *files, const Ground *ground, const Material *material,
                        Error *error);

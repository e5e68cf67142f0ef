// The materials of a scene file.
#pragma once

#include "scene/parser.h"

bool read_materials(SceneParser *parser, Json materials);
// Sets the keys that `json` has, and leaves the rest.
bool read_material(const SceneParser *parser, Json json, Material *material);
// The index of the material that `name` names.
bool read_material_name(const SceneParser *parser, Json name, uint32_t *index);

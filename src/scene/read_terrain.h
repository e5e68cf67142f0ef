// The terrain of a scene file.
#pragma once

#include "scene/parser.h"

bool read_terrain(SceneParser *parser, Json json, Json materials);

// The objects of a scene file.
#pragma once

#include "scene/parser.h"
#include "json/text.h"

bool read_objects(SceneParser *parser, Json list, JsonText *source);

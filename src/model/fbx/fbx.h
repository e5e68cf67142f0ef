// Autodesk FBX, binary or text, as assimp parses it.
#pragma once

#include "model/import.h"

bool fbx_read(Import *import, GBytes *file, Error *error);

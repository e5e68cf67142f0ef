// glTF 2.0, as .gltf or .glb. docs/models.md says what is read.
#pragma once

#include "model/import.h"

// A zero byte follows the file, as file_read gives it.
bool gltf_read(Import *import, GBytes *file, Error *error);

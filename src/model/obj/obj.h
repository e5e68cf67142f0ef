// Wavefront OBJ, with its MTL files.
#pragma once

#include "model/import.h"

#include <stdio.h>

bool obj_read(Import *import, FILE *stream, size_t size, Error *error);

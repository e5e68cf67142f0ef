// Gathers placed primitives into one mesh for each of the model's parts, on all cores.
#pragma once

#include "model/import.h"
#include "model/primitive.h"

// `placements` are of Placement. Everything is counted and charged before it is allocated.
bool flatten(Import *import, const GArray *placements, Error *error);

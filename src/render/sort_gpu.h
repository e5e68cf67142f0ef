// Moves, culls and sorts blended objects in compute shaders, and draws them with one call.
#pragma once

#include "render/culler.h"

// For PASS_BLENDED. NULL where a DrawList does better or is needed: with few objects, with
// several batches, between which only the CPU can switch, or where triangles need sorting too.
Culler *gpu_sorter_create(Batches *batches);

// Drawing for software rasterisers: only what occlusion.c finds, in the way that suits them.
// This is the folder's one door, and nothing in here is needed to draw on a GPU.
#pragma once

#include "render/culler.h"

// For PASS_SOLID.
Culler *cpu_culler_create(Batches *batches);

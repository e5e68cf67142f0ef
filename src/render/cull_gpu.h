// Motion, frustum culling and occlusion culling in a compute shader, then indirect draws.
//
// A batch is cut into clusters, each with one work group and one draw command, and one call draws
// all the clusters of a surface. The CPU uploads each object once, and no more.
//
// Occlusion takes two phases. The first draws what was visible in the last frame. The second tests
// everything against the depth that this left, and draws what has come into view. A wrong guess in
// the first phase costs time, never pixels.
#pragma once

#include "render/culler.h"

// For PASS_SOLID.
Culler *gpu_culler_create(Batches *batches);

// The points of the ground under a short run of baked texels. A bake works on a run at a time, in
// plain loops over arrays that the compiler turns into SIMD.
#pragma once

#include "os/simd.h"
#include "terrain/ground.h"
#include "terrain/plan.h"

#include <math.h>

enum { RUN = 32 };
#define FOR_EACH_SPOT(i) _Pragma("omp simd") for (int32_t i = 0; (i) < RUN; (i)++)

static INLINED bool run_has_weight(const float weights[RUN]) {
    int32_t any = 0;
    for (int32_t i = 0; i < RUN; i++) {
        any |= weights[i] > 0;
    }
    return any;
}

// As Spot in shaders/terrain_layer.glsl.
typedef struct Spots {
    float metres[3][RUN]; // from the terrain's corner, and down from a height of 0
    float normal[3][RUN];
    float planes[3][RUN]; // the weights of the views along X, Y and Z, whose squares sum to 1
} Spots;

// Of the texels from (x, y) of the whole bake onwards. `corners` is from ground_corners.
void spots_find(const Ground *ground, const Float4 *corners, const BakePlan *plan, int32_t x,
                int32_t y, Spots *spots);

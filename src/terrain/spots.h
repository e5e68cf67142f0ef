// The points of the ground under a small block of baked texels. A bake works on a block at a time,
// in plain loops over arrays that the compiler turns into SIMD. Seen from any side, a block covers
// few rows of a layer's image, where a row of texels up a cliff would cross them all.
#pragma once

#include "os/simd.h"
#include "shaders/blends.h"
#include "terrain/ground.h"
#include "terrain/plan.h"

#include <math.h>
#include <string.h>

enum { SPOTS_ACROSS = 16, SPOTS_DOWN = 8, SPOTS = SPOTS_ACROSS * SPOTS_DOWN };
#define FOR_EACH_SPOT(i) _Pragma("omp simd") for (int32_t i = 0; (i) < SPOTS; (i)++)

// Work is left out for a bundle of LANES spots at a time. A set of bundles is a bit for each.
enum { BUNDLES = SPOTS / LANES };

// No weight is negative, so it is over 0 if it has any bit but the sign's.
static INLINED bool bundle_has_weight(const float weights[LANES]) {
    uint64_t pairs[LANES / 2], any = 0;
    memcpy(pairs, weights, sizeof pairs);
    for (size_t i = 0; i < LANES / 2; i++) {
        any |= pairs[i];
    }
    return any & UINT64_C(0x7FFFFFFF7FFFFFFF);
}

static INLINED uint32_t bundles_with_weight(const float weights[SPOTS]) {
    uint32_t bundles = 0;
    for (size_t i = 0; i < BUNDLES; i++) {
        bundles |= (uint32_t)bundle_has_weight(weights + i * LANES) << i;
    }
    return bundles;
}

// The second half of blend_weights in shaders/detile.glsl.
static INLINED float without_least(float weight) {
    return (weight - LEAST_WEIGHT + fabsf(weight - LEAST_WEIGHT)) * (0.5F / (1 - LEAST_WEIGHT));
}

// As Spot in shaders/terrain_layer.glsl.
typedef struct Spots {
    float metres[3][SPOTS]; // from the terrain's corner, and down from a height of 0
    float normal[3][SPOTS];
    float planes[3][SPOTS]; // the weights of the views along X, Y and Z, whose squares sum to 1
    uint32_t seen_along[3]; // the bundles in which each of those has any
    float reach;            // the terrain's largest measure, in metres
} Spots;

// Of the block that starts at (x, y) of the whole bake, row by row. `corners` is from
// ground_corners.
void spots_find(const Ground *ground, const Float4 *corners, const BakePlan *plan, int32_t x,
                int32_t y, Spots *spots);

#include "terrain/plan.h"

#include "base/limits.h"

#include <math.h>

BakePlan bake_plan(const Terrain *terrain, uint32_t size, bool per_chunk) {
    // A gutter of 2^n texels hides the seam down to mip level n + 1.
    BakePlan plan = {
        .per_chunk = per_chunk, .size = size, .gutter = per_chunk ? CLAMP(size / 128, 2U, 16U) : 0};
    const uint32_t images[] = {per_chunk ? terrain->chunks[0] : 1,
                               per_chunk ? terrain->chunks[1] : 1};
    const double metres[] = {(double)terrain->size[0] / images[0],
                             (double)terrain->size[1] / images[1]};
    for (size_t axis = 0; axis < 2; axis++) {
        const double share = metres[axis] / MAX(metres[0], metres[1]);
        const uint32_t inner = (uint32_t)MAX(round((size - 2 * plan.gutter) * share), 1);
        plan.image[axis] = inner + 2 * plan.gutter;
        plan.total[axis] = inner * images[axis];
    }
    return plan;
}

// All the chunks together may have as many texels as the largest image.
static uint32_t max_size(const Terrain *terrain, bool per_chunk) {
    const double even_share = LIMIT_IMAGE_SIDE / sqrt(terrain->chunks[0] * terrain->chunks[1]);
    return per_chunk ? MIN((uint32_t)even_share, PLAN_MAX_CHUNK_SIZE) : LIMIT_IMAGE_SIDE;
}

bool plan_for_size(const Terrain *terrain, uint32_t size, bool per_chunk, BakePlan *plan,
                   Error *error) {
    const uint32_t most = max_size(terrain, per_chunk);
    if (size == 0) {
        size = per_chunk ? MIN(PLAN_DEFAULT_CHUNK_SIZE, most) : PLAN_DEFAULT_SIZE;
    }
    if (per_chunk && (size < PLAN_MIN_CHUNK_SIZE || size > most)) {
        return FAIL(error, "--size: for a .glb it is per chunk, and %u x %u chunks take %d to %u",
                    terrain->chunks[0], terrain->chunks[1], PLAN_MIN_CHUNK_SIZE, most);
    }
    *plan = bake_plan(terrain, size, per_chunk);
    return true;
}

double plan_texels_per_tile(const BakePlan *plan, const Terrain *terrain, uint32_t layer,
                            uint32_t axis) {
    return (double)plan->total[axis] * terrain->layers[layer].tile_size / terrain->size[axis];
}

bool plan_keeps_detail(const BakePlan *plan, const Terrain *terrain, uint32_t layer,
                       const uint32_t sides[2]) {
    const double rounding = 1 + 1e-6; // a tile size such as 0.7 is a little less as a float
    return plan_texels_per_tile(plan, terrain, layer, 0) * rounding >= sides[0] &&
           plan_texels_per_tile(plan, terrain, layer, 1) * rounding >= sides[1];
}

uint32_t plan_size_for_detail(const Terrain *terrain, bool per_chunk, uint32_t layer,
                              const uint32_t sides[2]) {
    const uint32_t most = max_size(terrain, per_chunk);
    for (uint32_t size = per_chunk ? PLAN_MIN_CHUNK_SIZE : 1; size <= most; size++) {
        const BakePlan plan = bake_plan(terrain, size, per_chunk);
        if (plan_keeps_detail(&plan, terrain, layer, sides)) {
            return size;
        }
    }
    return UINT32_MAX;
}

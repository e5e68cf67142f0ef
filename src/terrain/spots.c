#include "terrain/spots.h"

// Across the mesh's own triangles, as the GPU interpolates.
static INLINED void interpolate(const Ground *ground, const Float4 *corners, const BakePlan *plan,
                                int32_t x, int32_t y, int32_t first, Spots *spots) {
    const float columns = (float)ground->cells[0], rows = (float)ground->cells[1];
    const float row = CLAMP(((float)y + 0.5F) * rows / (float)plan->total[1], 0, rows);
    const size_t top = MIN((size_t)row, ground->cells[1] - 1), stride = ground->cells[0] + 1;
    const float down = row - (float)top, step = columns / (float)plan->total[0];
    for (int32_t i = 0; i < SPOTS_ACROSS; i++) {
        const float column = CLAMP(((float)(x + i) + 0.5F) * step, 0, columns);
        const int32_t left = MIN((int32_t)column, (int32_t)ground->cells[0] - 1);
        const float across = column - (float)left, beyond = across + down - 1;
        const Float4 *above = corners + top * stride + left, *below = above + stride;
        const Float4 point =
            beyond > 0 ? below[1] * beyond + above[1] * (1 - down) + below[0] * (1 - across)
                       : above[0] * -beyond + above[1] * across + below[0] * down;
        for (size_t axis = 0; axis < 3; axis++) {
            spots->normal[axis][first + i] = point[axis];
        }
        spots->metres[1][first + i] = -point[3];
    }
}

static INLINED void normalize(float vectors[3][SPOTS]) {
    FOR_EACH_SPOT (i) {
        const float x = vectors[0][i], y = vectors[1][i], z = vectors[2][i];
        const float scale = 1 / sqrtf(x * x + y * y + z * z + 1e-30F);
        vectors[0][i] = x * scale;
        vectors[1][i] = y * scale;
        vectors[2][i] = z * scale;
    }
}

WIDE_FUNCTION(void, find,
              (const Ground *ground, const Float4 *corners, const BakePlan *plan, int32_t x,
               int32_t y, Spots *spots),
              (ground, corners, plan, x, y, spots)) {
    for (int32_t row = 0; row < SPOTS_DOWN; row++) {
        interpolate(ground, corners, plan, x, y + row, row * SPOTS_ACROSS, spots);
    }
    normalize(spots->normal);
    const float texel[] = {ground->size[0] / (float)plan->total[0],
                           ground->size[1] / (float)plan->total[1]};
    FOR_EACH_SPOT (i) {
        const int32_t column = i % SPOTS_ACROSS, row = i / SPOTS_ACROSS;
        spots->metres[0][i] = ((float)(x + column) + 0.5F) * texel[0];
        spots->metres[2][i] = ((float)(y + row) + 0.5F) * texel[1];
    }
    for (size_t axis = 0; axis < 3; axis++) {
        FOR_EACH_SPOT (i) {
            const float facing = MAX(fabsf(spots->normal[axis][i]) - PLANE_CUTOFF, 0);
            spots->planes[axis][i] = facing * facing;
        }
    }
    normalize(spots->planes);
    for (size_t axis = 0; axis < 3; axis++) {
        FOR_EACH_SPOT (i) {
            spots->planes[axis][i] = without_least(spots->planes[axis][i]);
        }
        spots->seen_along[axis] = bundles_with_weight(spots->planes[axis]);
    }
    spots->reach =
        MAX(MAX(ground->size[0], ground->size[1]), MAX(-ground->lowest, ground->highest));
}

void spots_find(const Ground *ground, const Float4 *corners, const BakePlan *plan, int32_t x,
                int32_t y, Spots *spots) {
    find(ground, corners, plan, x, y, spots);
}

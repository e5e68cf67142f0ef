#include "terrain/layer_lookup.h"

#include "shaders/blends.h"

#include <string.h>

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

// Past this a float has no fraction left, and a cell's number would not fit an integer.
#define MOST_TILES 1e8F

// The image from one side: where each spot lies in it, and which level suits.
typedef struct Plane {
    float u[RUN], v[RUN]; // in tiles
    int32_t height[RUN], first_row[RUN];
    const float *weights;
} Plane;

// One of the lookups that add up to a plane's.
typedef struct Taps {
    float u[RUN], v[RUN], weights[RUN];
} Taps;

static INLINED void see_along(size_t axis, const TerrainLayer *layer, const Swatch *swatch,
                              const Spots *spots, Plane *plane) {
    const float *across = spots->metres[axis == 0 ? 2 : 0],
                *down = spots->metres[axis == 1 ? 2 : 1];
    const float scale = 1 / layer->tile_size;
    FOR_EACH_SPOT (i) {
        plane->u[i] = CLAMP(across[i] * scale, -MOST_TILES, MOST_TILES);
        plane->v[i] = CLAMP(down[i] * scale, -MOST_TILES, MOST_TILES);
        plane->height[i] = swatch->heights[0];
        plane->first_row[i] = 0;
    }
    for (int32_t level = 1; axis != 1 && level < SWATCH_LEVELS; level++) {
        const float slope = swatch->slope_of_level * (float)(G_SQRT2 / 2 * (1 << level));
        const float upright = 1 / sqrtf(1 + slope * slope); // the normal's Y at that slope
        const int32_t height = swatch->heights[level], first_row = swatch->first_rows[level];
        FOR_EACH_SPOT (i) {
            const int32_t suits = -(spots->normal[1][i] < upright);
            plane->height[i] = (height & suits) | (plane->height[i] & ~suits);
            plane->first_row[i] = (first_row & suits) | (plane->first_row[i] & ~suits);
        }
    }
}

// The four texels round each tap, and the share of each.
typedef struct Neighbours {
    uint32_t texels[4][RUN];
    float shares[4][RUN];
} Neighbours;

static INLINED void fetch(const Swatch *swatch, const Plane *plane, const Taps *taps,
                          Neighbours *found) {
    const int32_t width = swatch->width, stride = width + 1;
    int32_t places[RUN];
    FOR_EACH_SPOT (i) {
        const int32_t height = plane->height[i];
        const float x = (taps->u[i] - floorf(taps->u[i])) * (float)width - 0.5F;
        const float y = (taps->v[i] - floorf(taps->v[i])) * (float)height - 0.5F;
        const float across = x - floorf(x), down = y - floorf(y);
        const int32_t left = (int32_t)floorf(x), top = (int32_t)floorf(y);
        places[i] = (plane->first_row[i] + top + (top < 0 ? height : 0)) * stride + left +
                    (left < 0 ? width : 0);
        const float lower = down * taps->weights[i], upper = taps->weights[i] - lower;
        found->shares[0][i] = upper - upper * across;
        found->shares[1][i] = upper * across;
        found->shares[2][i] = lower - lower * across;
        found->shares[3][i] = lower * across;
    }
    for (int32_t i = 0; i < RUN; i++) {
        const uint32_t *above = swatch->texels + places[i];
        found->texels[0][i] = above[0];
        found->texels[1][i] = above[1];
        found->texels[2][i] = above[stride];
        found->texels[3][i] = above[stride + 1];
    }
}

static INLINED float weighed_byte(const Neighbours *found, size_t corner, int32_t i, size_t channel,
                                  SwatchKind kind) {
    const float byte = (float)(int32_t)(found->texels[corner][i] >> (8 * channel) & UINT8_MAX);
    return (kind == SWATCH_COLOR ? byte * byte : byte) * found->shares[corner][i];
}

static INLINED void add_channel(const Neighbours *found, size_t channel, SwatchKind kind,
                                float mean, const float weights[RUN], float sums[RUN]) {
    const float scale = kind == SWATCH_COLOR ? 1.0F / (UINT8_MAX * UINT8_MAX)
                        : channel == 3       ? 0.25F / UINT8_MAX
                                             : 1.0F / UINT8_MAX;
    FOR_EACH_SPOT (i) {
        const float bytes =
            weighed_byte(found, 0, i, channel, kind) + weighed_byte(found, 1, i, channel, kind) +
            weighed_byte(found, 2, i, channel, kind) + weighed_byte(found, 3, i, channel, kind);
        sums[i] += bytes * scale - mean * weights[i];
    }
}

// Adds the taps' differences from the mean.
static INLINED void add_taps(const Swatch *swatch, const Plane *plane, const Taps *taps,
                             float sums[4][RUN]) {
    Neighbours found;
    fetch(swatch, plane, taps, &found);
    for (size_t c = 0; swatch->kind == SWATCH_COLOR && c < 3; c++) {
        add_channel(&found, c, SWATCH_COLOR, swatch->mean[c], taps->weights, sums[c]);
    }
    for (size_t c = 0; swatch->kind == SWATCH_RELIEF && c < 4; c++) {
        add_channel(&found, c, SWATCH_RELIEF, c < 3 ? swatch->mean[c] : 0, taps->weights, sums[c]);
    }
}

// The three cells that meet round each spot.
typedef struct Cells {
    int32_t base[2][RUN], is_far[RUN];
    Taps taps[3];
} Cells;

static INLINED float cell_weight(float nearness) {
    const float over = MAX(nearness - CELL_CUTOFF, 0);
    return over * over * over;
}

static INLINED void find_cells(const Plane *plane, Cells *cells) {
    FOR_EACH_SPOT (i) {
        const float x = (plane->u[i] - plane->v[i] * 0.57735027F) * CELLS_A_TILE;
        const float y = plane->v[i] * 1.1547005F * CELLS_A_TILE;
        const float across = x - floorf(x), down = y - floorf(y), beyond = across + down - 1;
        const float first = cell_weight(fabsf(beyond));
        const float second = cell_weight(MIN(across, 1 - down));
        const float third = cell_weight(MIN(down, 1 - across));
        const float scale =
            plane->weights[i] / sqrtf(first * first + second * second + third * third);
        cells->base[0][i] = (int32_t)floorf(x);
        cells->base[1][i] = (int32_t)floorf(y);
        cells->is_far[i] = beyond > 0;
        cells->taps[0].weights[i] = first * scale;
        cells->taps[1].weights[i] = second * scale;
        cells->taps[2].weights[i] = third * scale;
    }
}

static INLINED void shift_taps(const Plane *plane, Cells *cells, int32_t corner) {
    Taps *taps = &cells->taps[corner];
    const int32_t moves_if_far = corner == 0, right = corner == 1, below = corner == 2;
    FOR_EACH_SPOT (i) {
        const int32_t far = cells->is_far[i] & moves_if_far;
        uint32_t hash = (uint32_t)(cells->base[0][i] + far + right) * 0x9E3779B1U +
                        (uint32_t)(cells->base[1][i] + far + below) * 0x85EBCA77U;
        hash = (hash ^ hash >> 15) * 0x2C1B3C6DU;
        hash = (hash ^ hash >> 12) * 0x297A2D39U;
        hash ^= hash >> 15;
        taps->u[i] = plane->u[i] + (float)(int32_t)(hash & 0xFFFFU) * 0x1p-16F;
        taps->v[i] = plane->v[i] + (float)(int32_t)(hash >> 16) * 0x1p-16F;
    }
}

static INLINED void sample_plane(const TerrainLayer *layer, const Swatch *swatch,
                                 const Plane *plane, float apart[4][RUN]) {
    Cells cells;
    if (layer->detile) {
        find_cells(plane, &cells);
    } else {
        memcpy(cells.taps[0].u, plane->u, sizeof plane->u);
        memcpy(cells.taps[0].v, plane->v, sizeof plane->v);
        memcpy(cells.taps[0].weights, plane->weights, sizeof cells.taps[0].weights);
    }
    for (int32_t corner = 0; corner < (layer->detile ? 3 : 1); corner++) {
        if (!run_has_weight(cells.taps[corner].weights)) {
            continue;
        }
        if (layer->detile) {
            shift_taps(plane, &cells, corner);
        }
        add_taps(swatch, plane, &cells.taps[corner], apart);
    }
}

// An image's right and top in the world are +Z and +Y along X, +X and -Z from above, and +X and +Y
// along Z.
static INLINED void add_lean(size_t axis, const Swatch *swatch, const Plane *plane,
                             float apart[4][RUN], float lean[3][RUN]) {
    float *right = lean[axis == 0 ? 2 : 0], *top = lean[axis == 1 ? 2 : 1];
    const float scale = 255.0F / 127, flat = 128.0F / 255, top_scale = axis == 1 ? -scale : scale;
    FOR_EACH_SPOT (i) {
        right[i] += (apart[0][i] + (swatch->mean[0] - flat) * plane->weights[i]) * scale;
        top[i] += (apart[1][i] + (swatch->mean[1] - flat) * plane->weights[i]) * top_scale;
    }
}

WIDE_IF_POSSIBLE
static void look_up(const TerrainLayer *layer, const Swatch *swatch, const Spots *spots,
                    LayerSamples *restrict samples) {
    float ones[RUN];
    FOR_EACH_SPOT (i) {
        ones[i] = 1;
        samples->channels[0][i] = swatch->mean[0];
        samples->channels[1][i] = swatch->mean[1];
        samples->channels[2][i] = swatch->mean[2];
        samples->channels[3][i] = 0;
        samples->lean[0][i] = samples->lean[1][i] = samples->lean[2][i] = 0;
    }
    for (size_t axis = 0; axis < 3; axis++) {
        if (layer->triplanar ? !run_has_weight(spots->planes[axis]) : axis != 1) {
            continue;
        }
        Plane plane;
        plane.weights = layer->triplanar ? spots->planes[axis] : ones;
        see_along(axis, layer, swatch, spots, &plane);
        float apart[4][RUN];
        FOR_EACH_SPOT (i) {
            apart[0][i] = apart[1][i] = apart[2][i] = apart[3][i] = 0;
        }
        sample_plane(layer, swatch, &plane, apart);
        for (size_t c = 0; c < 4; c++) {
            FOR_EACH_SPOT (i) {
                samples->channels[c][i] += apart[c][i];
            }
        }
        if (swatch->kind == SWATCH_RELIEF) {
            add_lean(axis, swatch, &plane, apart, samples->lean);
        }
    }
}

void layer_look_up(const TerrainLayer *layer, const Swatch *swatch, const Spots *spots,
                   LayerSamples *samples) {
    look_up(layer, swatch, spots, samples);
}

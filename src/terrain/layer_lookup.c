// For each plane, all of the taps are listed first and read afterwards. The loop that reads is then
// short, and the processor can wait for many texels at once.
#include "terrain/layer_lookup.h"

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

// Past this a float has no fraction left, and a cell's number might not fit an integer.
#define MOST_TILES 1e7F

// A bundle of spots, seen from one side.
typedef struct Projection {
    float u[LANES], v[LANES];        // in tiles
    int32_t left[LANES], top[LANES]; // within the tile, from the middle of its first texel
    const float *weights;
    int32_t height, first_row; // of the level that suits
} Projection;

// One bilinear lookup for each spot of a bundle.
typedef struct TapBundle {
    int32_t first[LANES]; // the texel above and to the left
    float across[LANES], down[LANES], weights[LANES];
    size_t bundle;
} TapBundle;

typedef struct TapList {
    TapBundle of[3 * BUNDLES];
    size_t count;
} TapList;

static INLINED size_t level_for(const Swatch *swatch, float normal_y) {
    const float upright = normal_y * normal_y;
    size_t level = 0;
    for (size_t i = 0; i < SWATCH_LEVELS - 1; i++) {
        level += upright < swatch->next_level_under[i];
    }
    return level;
}

static INLINED void project(const Swatch *swatch, const Spots *spots, size_t axis, size_t first,
                            float tiles_a_metre, Projection *seen) {
    const float *across = &spots->metres[axis == 0 ? 2 : 0][first],
                *down = &spots->metres[axis == 1 ? 2 : 1][first];
    const size_t level = axis == 1 ? 0 : level_for(swatch, spots->normal[1][first + LANES / 2]);
    seen->height = swatch->heights[level];
    seen->first_row = swatch->first_rows[level];
    const int32_t half_across = swatch->half_across, half_down = swatch->half_down[level];
    FOR_EACH_LANE (i) {
        const float u = across[i] * tiles_a_metre, v = down[i] * tiles_a_metre;
        seen->u[i] = u;
        seen->v[i] = v;
        seen->left[i] = (int32_t)((u - floorf(u)) * TILE_UNITS) - half_across;
        seen->top[i] = (int32_t)((v - floorf(v)) * TILE_UNITS) - half_down;
    }
}

// `shifts` holds 16 bits of a tile across, and over them 16 bits down.
static INLINED void place_taps(const Swatch *swatch, const Projection *seen,
                               const uint32_t shifts[LANES], TapBundle *taps) {
    const float width = (float)swatch->width / TILE_UNITS,
                height = (float)seen->height / TILE_UNITS;
    const int32_t stride = swatch->width + 1, first_row = seen->first_row;
    FOR_EACH_LANE (i) {
        const int32_t left = seen->left[i] + (int32_t)(shifts[i] << 16 >> (32 - TILE_BITS));
        const int32_t top = seen->top[i] + (int32_t)(shifts[i] >> 16 << (TILE_BITS - 16));
        const float x = (float)(left & (TILE_UNITS - 1)) * width,
                    y = (float)(top & (TILE_UNITS - 1)) * height;
        taps->first[i] = (first_row + (int32_t)y) * stride + (int32_t)x;
        taps->across[i] = x - (float)(int32_t)x;
        taps->down[i] = y - (float)(int32_t)y;
    }
}

// The three cells that meet round each spot, by the seeds of their shifts.
typedef struct Cells {
    uint32_t seeds[3][LANES];
    float weights[3][LANES];
} Cells;

// The scale cancels out. It keeps the square of a small one from being denormal, which is slow.
static INLINED float cell_weight(float nearness) {
    const float scaled = 256 * nearness, squared = scaled * scaled;
    return squared * squared * (squared * scaled);
}

static INLINED void find_cells(const Projection *seen, Cells *cells) {
    const uint32_t step_across = 0x9E3779B1U, step_down = 0x85EBCA77U;
    FOR_EACH_LANE (i) {
        const float x = (seen->u[i] - seen->v[i] * 0.57735027F) * CELLS_A_TILE;
        const float y = seen->v[i] * 1.1547005F * CELLS_A_TILE;
        const float across = x - floorf(x), down = y - floorf(y), beyond = across + down - 1;
        const float far = beyond > 0 ? beyond : 0;
        const uint32_t base =
            (uint32_t)(int32_t)floorf(x) * step_across + (uint32_t)(int32_t)floorf(y) * step_down;
        cells->seeds[0][i] = base + (beyond > 0 ? step_across + step_down : 0);
        cells->seeds[1][i] = base + step_across;
        cells->seeds[2][i] = base + step_down;
        cells->weights[0][i] = cell_weight(fabsf(beyond));
        cells->weights[1][i] = cell_weight(across - far);
        cells->weights[2][i] = cell_weight(down - far);
    }
}

static INLINED void normalize_cells(const Projection *seen, Cells *cells) {
    FOR_EACH_LANE (i) {
        const float first = cells->weights[0][i], second = cells->weights[1][i],
                    third = cells->weights[2][i];
        const float scale = 1 / sqrtf(first * first + second * second + third * third);
        cells->weights[0][i] = without_least(first * scale) * seen->weights[i];
        cells->weights[1][i] = without_least(second * scale) * seen->weights[i];
        cells->weights[2][i] = without_least(third * scale) * seen->weights[i];
    }
}

static INLINED void seeds_to_shifts(uint32_t seeds[LANES]) {
    FOR_EACH_LANE (i) {
        uint32_t hash = seeds[i];
        hash = (hash ^ hash >> 15) * 0x2C1B3C6DU;
        hash = (hash ^ hash >> 12) * 0x297A2D39U;
        seeds[i] = (hash ^ hash >> 15) & CELL_SHIFT_BITS;
    }
}

static INLINED void list_taps(const Swatch *swatch, const Projection *seen, size_t bundle,
                              const uint32_t shifts[LANES], const float weights[LANES],
                              TapList *list) {
    TapBundle *taps = &list->of[list->count++];
    place_taps(swatch, seen, shifts, taps);
    memcpy(taps->weights, weights, sizeof taps->weights);
    taps->bundle = bundle;
    __builtin_prefetch(swatch->texels + taps->first[0]);
    __builtin_prefetch(swatch->texels + taps->first[LANES - 1]);
}

// NOLINTBEGIN(bugprone-macro-parentheses): `bundle` is declared here
#define FOR_EACH_BUNDLE(bundle, set)                                                               \
    for (uint32_t rest = (set), bundle = 0;                                                        \
         rest && ((bundle) = (uint32_t)__builtin_ctz(rest), true); rest &= rest - 1)
// NOLINTEND(bugprone-macro-parentheses)

// Each step has a loop of its own, since the processor overlaps the turns only of a short one.
static INLINED void list_plane(const TerrainLayer *layer, const Swatch *swatch, const Spots *spots,
                               size_t axis, uint32_t bundles, TapList *list) {
    static const float ONES[LANES] = {1, 1, 1, 1, 1, 1, 1, 1};
    static const uint32_t UNSHIFTED[LANES];
    const float tiles_a_metre = MIN(1 / layer->tile_size, MOST_TILES / spots->reach);
    Projection seen[BUNDLES];
    list->count = 0;
    FOR_EACH_BUNDLE (i, bundles) {
        project(swatch, spots, axis, (size_t)i * LANES, tiles_a_metre, &seen[i]);
        seen[i].weights = layer->triplanar ? &spots->planes[axis][(size_t)i * LANES] : ONES;
    }
    if (!layer->detile) {
        FOR_EACH_BUNDLE (i, bundles) {
            list_taps(swatch, &seen[i], i, UNSHIFTED, seen[i].weights, list);
        }
        return;
    }
    Cells cells[BUNDLES];
    uint32_t weighty[3] = {0};
    FOR_EACH_BUNDLE (i, bundles) {
        find_cells(&seen[i], &cells[i]);
    }
    FOR_EACH_BUNDLE (i, bundles) {
        normalize_cells(&seen[i], &cells[i]);
    }
    FOR_EACH_BUNDLE (i, bundles) {
        for (size_t corner = 0; corner < 3; corner++) {
            weighty[corner] |= (uint32_t)bundle_has_weight(cells[i].weights[corner]) << i;
        }
    }
    for (size_t corner = 0; corner < 3; corner++) {
        FOR_EACH_BUNDLE (i, weighty[corner]) {
            seeds_to_shifts(cells[i].seeds[corner]);
        }
        FOR_EACH_BUNDLE (i, weighty[corner]) {
            list_taps(swatch, &seen[i], i, cells[i].seeds[corner], cells[i].weights[corner], list);
        }
    }
}

static INLINED float byte_of(uint32_t texel, int32_t index, SwatchKind kind) {
    const float byte = (float)(int32_t)(texel >> 8 * index & UINT8_MAX);
    return kind == SWATCH_COLOR ? byte * byte : byte;
}

static INLINED float bilinear(float first, float right, float below, float last, float across,
                              float down) {
    const float upper = first + (right - first) * across;
    return upper + (below + (last - below) * across - upper) * down;
}

static INLINED void add_heights(const Swatch *swatch, const TapList *list, float sums[SPOTS]) {
    const uint32_t *texels = swatch->texels;
    const float mean = swatch->mean[0];
    for (const TapBundle *taps = list->of; taps < list->of + list->count; taps++) {
        float *sum = sums + taps->bundle * LANES;
        FOR_EACH_LANE (i) {
            const uint32_t four = texels[taps->first[i]];
            const float bytes =
                bilinear(byte_of(four, 0, SWATCH_HEIGHTS), byte_of(four, 1, SWATCH_HEIGHTS),
                         byte_of(four, 2, SWATCH_HEIGHTS), byte_of(four, 3, SWATCH_HEIGHTS),
                         taps->across[i], taps->down[i]);
            sum[i] += (bytes * (1.0F / UINT8_MAX) - mean) * taps->weights[i];
        }
    }
}

// `kind` is the swatch's, as a constant.
static INLINED void add_channels(const Swatch *swatch, SwatchKind kind, const TapList *list,
                                 float sums[3][SPOTS]) {
    const uint32_t *above = swatch->texels, *below = above + swatch->width + 1;
    uint32_t uppers[3 * BUNDLES][2 * LANES], lowers[3 * BUNDLES][2 * LANES];
    for (size_t tap = 0; tap < list->count; tap++) {
        for (size_t i = 0; i < LANES; i++) {
            memcpy(&uppers[tap][2 * i], above + list->of[tap].first[i], sizeof(uint32_t[2]));
            memcpy(&lowers[tap][2 * i], below + list->of[tap].first[i], sizeof(uint32_t[2]));
        }
    }
    const float scale = kind == SWATCH_COLOR ? 1.0F / (UINT8_MAX * UINT8_MAX) : 1.0F / UINT8_MAX;
    for (size_t tap = 0; tap < list->count; tap++) {
        const TapBundle *taps = &list->of[tap];
        const uint32_t *upper = uppers[tap], *lower = lowers[tap];
        for (int32_t c = 0; c < (kind == SWATCH_COLOR ? 3 : 2); c++) {
            float *sum = &sums[c][taps->bundle * LANES];
            const float mean = swatch->mean[c];
            FOR_EACH_LANE (i) {
                const float bytes =
                    bilinear(byte_of(upper[2 * i], c, kind), byte_of(upper[2 * i + 1], c, kind),
                             byte_of(lower[2 * i], c, kind), byte_of(lower[2 * i + 1], c, kind),
                             taps->across[i], taps->down[i]);
                sum[i] += (bytes * scale - mean) * taps->weights[i];
            }
        }
    }
}

// An image's right and top in the world are +Z and +Y along X, +X and -Z from above, and +X and +Y
// along Z.
static INLINED void add_lean(const Swatch *swatch, const TapList *list, size_t axis,
                             const float *plane, float lean[3][SPOTS]) {
    float apart[3][SPOTS];
    memset(apart, 0, sizeof(float[2][SPOTS]));
    add_channels(swatch, SWATCH_NORMALS, list, apart);
    float *right = lean[axis == 0 ? 2 : 0], *top = lean[axis == 1 ? 2 : 1];
    const float scale = 255.0F / 127, top_scale = axis == 1 ? -scale : scale;
    const float mean[] = {swatch->mean[0] - 128.0F / 255, swatch->mean[1] - 128.0F / 255};
    FOR_EACH_SPOT (i) {
        right[i] += (apart[0][i] + mean[0] * plane[i]) * scale;
        top[i] += (apart[1][i] + mean[1] * plane[i]) * top_scale;
    }
}

WIDE_FUNCTION(void, look_up,
              (const TerrainLayer *layer, const Swatch *swatch, const Spots *spots,
               uint32_t bundles, float (*restrict found)[SPOTS]),
              (layer, swatch, spots, bundles, found)) {
    float ones[SPOTS];
    for (size_t c = 0; c < (swatch->kind == SWATCH_HEIGHTS ? 1 : 3); c++) {
        const float mean = swatch->kind == SWATCH_NORMALS ? 0 : swatch->mean[c];
        FOR_EACH_SPOT (i) {
            ones[i] = 1;
            found[c][i] = mean;
        }
    }
    for (size_t axis = 0; axis < 3; axis++) {
        const uint32_t seen = layer->triplanar ? bundles & spots->seen_along[axis]
                              : axis == 1      ? bundles
                                               : 0;
        if (!seen) {
            continue;
        }
        TapList list;
        list_plane(layer, swatch, spots, axis, seen, &list);
        switch (swatch->kind) {
        case SWATCH_COLOR: add_channels(swatch, SWATCH_COLOR, &list, found); break;
        case SWATCH_HEIGHTS: add_heights(swatch, &list, found[0]); break;
        case SWATCH_NORMALS:
            add_lean(swatch, &list, axis, layer->triplanar ? spots->planes[axis] : ones, found);
            break;
        }
    }
}

void layer_look_up(const TerrainLayer *layer, const Swatch *swatch, const Spots *spots,
                   uint32_t bundles, float found[3][SPOTS]) {
    look_up(layer, swatch, spots, bundles, found);
}

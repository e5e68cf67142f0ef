#include "terrain/swatch.h"

#include "mip/texel.h"
#include "os/memory.h"

// With this many texels to a baked one, a bilinear lookup blurs as much as a box over that texel.
#define OVERSAMPLING 1.75

enum { HEIGHT_CHANNEL = 2 }; // see mip/relief.h

WIDE_FUNCTION(void, encode_row,
              (const uint16_t *rgba, size_t count, SwatchKind kind, uint8_t *restrict out),
              (rgba, count, kind, out)) {
    for (size_t i = 0; i < 4 * count; i++) {
        const float value = (float)rgba[i] * (1.0F / UINT16_MAX);
        out[i] = (uint8_t)((kind == SWATCH_COLOR ? sqrtf(value) : value) * UINT8_MAX + 0.5F);
    }
}

// From the top down, so that each texel's neighbours are still as they were encoded.
static void gather_heights(uint32_t *texels, size_t width, size_t height) {
    const size_t stride = width + 1;
    for (size_t i = 0; i + 1 < height * stride; i++) {
        const uint32_t *above = texels + i, *below = above + stride;
        const uint32_t mask = (uint32_t)UINT8_MAX << 8 * HEIGHT_CHANNEL;
        texels[i] = (above[0] & mask) >> 16 | (above[1] & mask) >> 8 | (below[0] & mask) |
                    (below[1] & mask) << 8;
    }
}

static void store_level(const Tile *tile, Swatch *swatch, size_t level) {
    const size_t stride = tile->width + 1;
    uint32_t *texels = swatch->texels + (size_t)swatch->first_rows[level] * stride;
    for (size_t y = 0; y <= tile->height; y++) {
        uint32_t *row = texels + y * stride;
        encode_row(tile->rgba + y % tile->height * tile->width * 4, tile->width, swatch->kind,
                   (uint8_t *)row);
        row[tile->width] = row[0];
    }
    if (swatch->kind == SWATCH_HEIGHTS) {
        gather_heights(texels, tile->width, tile->height);
    }
}

static void measure(const Tile *tile, Swatch *swatch) {
    const size_t count = (size_t)tile->width * tile->height;
    uint64_t sums[4] = {0}, squares = 0;
    for (const uint16_t *texel = tile->rgba; texel < tile->rgba + 4 * count; texel += 4) {
        for (size_t c = 0; c < 4; c++) {
            sums[c] += texel[c];
        }
        const int64_t centred = 2 * texel[HEIGHT_CHANNEL] - UINT16_MAX;
        squares += (uint64_t)(centred * centred);
    }
    const double scale = 1.0 / UINT16_MAX / (double)count;
    for (size_t c = 0; c < 3; c++) {
        swatch->mean[c] =
            (float)((double)sums[swatch->kind == SWATCH_HEIGHTS ? HEIGHT_CHANNEL : c] * scale);
    }
    swatch->variance =
        (float)MAX(((double)sums[ALPHA] - (double)squares / UINT16_MAX) * scale / 4, 0);
}

static bool store_levels(const Tile *tile, Swatch *swatch, size_t count, Error *error) {
    store_level(tile, swatch, 0);
    g_auto(Tile) last = {0};
    for (size_t level = 1; level < count; level++) {
        Tile next;
        if (!tile_reduce(level > 1 ? &last : tile, tile->width, (uint32_t)swatch->heights[level],
                         &next, error)) {
            return false;
        }
        tile_clear(&last);
        last = next;
        store_level(&last, swatch, level);
    }
    return true;
}

static int32_t useful_extent(uint32_t extent, double texels_per_tile) {
    enum { MOST = 16384 }; // so that an index into the levels fits 31 bits
    return (int32_t)CLAMP(round(OVERSAMPLING * texels_per_tile), 1, MIN(extent, MOST));
}

bool swatch_create(Tile *tile, SwatchKind kind, const double texels_per_tile[2], bool for_cliffs,
                   Swatch *swatch, Error *error) {
    *swatch = (Swatch){.kind = kind, .width = useful_extent(tile->width, texels_per_tile[0])};
    const int32_t height = useful_extent(tile->height, texels_per_tile[1]);
    for (size_t level = 0; level + 1 < SWATCH_LEVELS; level++) {
        // Halfway between the rises over run at which this level and the next fit a baked texel.
        const double slope =
            ldexp(G_SQRT2 * OVERSAMPLING * texels_per_tile[1] / height, (int)level);
        swatch->next_level_under[level] = (float)(1 / (1 + slope * slope));
    }
    swatch->half_across = TILE_UNITS / 2 / swatch->width;
    int32_t rows = 0;
    for (size_t level = 0; level < SWATCH_LEVELS; level++) {
        swatch->heights[level] = for_cliffs ? MAX(height >> level, 1) : height;
        swatch->first_rows[level] = for_cliffs ? rows : 0;
        swatch->half_down[level] = TILE_UNITS / 2 / swatch->heights[level];
        rows = swatch->first_rows[level] + swatch->heights[level] + 1;
    }
    swatch->texels = allocate_pixels((size_t)rows * (size_t)(swatch->width + 1) * sizeof(uint32_t));
    if (!swatch->texels) {
        return FAIL(error, "out of memory");
    }
    if (!tile_shrink(tile, (uint32_t)swatch->width, (uint32_t)height, error)) {
        return false;
    }
    measure(tile, swatch);
    return store_levels(tile, swatch, for_cliffs ? SWATCH_LEVELS : 1, error);
}

void swatch_clear(Swatch *swatch) {
    free(swatch->texels);
    *swatch = (Swatch){0};
}

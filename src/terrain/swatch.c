#include "terrain/swatch.h"

#include "mip/texel.h"

// With this many texels to a baked one, a bilinear lookup blurs as much as a box over that texel.
#define OVERSAMPLING 1.75

WIDE_IF_POSSIBLE
static void encode_row(const uint16_t *rgba, size_t count, SwatchKind kind, uint8_t *restrict out) {
    const float unit = 1.0F / UINT16_MAX;
    for (size_t i = 0; i < 4 * count; i++) {
        const float value = (float)rgba[i] * unit;
        out[i] = (uint8_t)((kind == SWATCH_COLOR ? sqrtf(value) : value) * UINT8_MAX + 0.5F);
    }
    for (size_t i = 0; kind == SWATCH_RELIEF && i < count; i++) {
        const float centred = 2 * (float)rgba[4 * i + 2] * unit - 1;
        const float variance = clamp_unit((float)rgba[4 * i + 3] * unit - centred * centred);
        out[4 * i + 3] = (uint8_t)(variance * UINT8_MAX + 0.5F);
    }
}

static void store_level(const Tile *tile, Swatch *swatch, size_t level) {
    for (size_t y = 0; y <= tile->height; y++) {
        uint32_t *row =
            swatch->texels + ((size_t)swatch->first_rows[level] + y) * (tile->width + 1);
        encode_row(tile->rgba + y % tile->height * tile->width * 4, tile->width, swatch->kind,
                   (uint8_t *)row);
        row[tile->width] = row[0];
    }
}

static void measure_mean(const Tile *tile, float mean[3]) {
    const size_t count = (size_t)tile->width * tile->height;
    uint64_t sums[4] = {0};
    for (size_t i = 0; i < count; i++) {
        for (size_t c = 0; c < 4; c++) {
            sums[c] += tile->rgba[4 * i + c];
        }
    }
    for (size_t c = 0; c < 3; c++) {
        mean[c] = (float)((double)sums[c] / (double)count / UINT16_MAX);
    }
}

static int32_t useful_extent(uint32_t extent, double texels_per_tile) {
    enum { MOST = 16384 }; // so that an index into the levels fits 31 bits
    return (int32_t)CLAMP(round(OVERSAMPLING * texels_per_tile), 1, MIN(extent, MOST));
}

bool swatch_create(Tile *tile, SwatchKind kind, const double texels_per_tile[2], bool for_cliffs,
                   Swatch *swatch, Error *error) {
    *swatch = (Swatch){.kind = kind, .width = useful_extent(tile->width, texels_per_tile[0])};
    const int32_t height = useful_extent(tile->height, texels_per_tile[1]);
    swatch->slope_of_level = (float)(OVERSAMPLING * texels_per_tile[1] / height);
    int32_t rows = 0;
    for (size_t level = 0; level < SWATCH_LEVELS; level++) {
        swatch->heights[level] = for_cliffs ? MAX(height >> level, 1) : height;
        swatch->first_rows[level] = for_cliffs ? rows : 0;
        rows = swatch->first_rows[level] + swatch->heights[level] + 1;
    }
    swatch->texels = g_try_new(uint32_t, (size_t)rows * (size_t)(swatch->width + 1));
    if (!swatch->texels) {
        return FAIL(error, "out of memory");
    }
    for (size_t level = 0; level < (for_cliffs ? SWATCH_LEVELS : 1); level++) {
        if (!tile_shrink(tile, (uint32_t)swatch->width, (uint32_t)swatch->heights[level], error)) {
            return false;
        }
        store_level(tile, swatch, level);
    }
    measure_mean(tile, swatch->mean);
    return true;
}

void swatch_clear(Swatch *swatch) {
    g_free(swatch->texels);
    *swatch = (Swatch){0};
}

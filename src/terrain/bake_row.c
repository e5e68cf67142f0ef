#include "terrain/bake_row.h"

#include "terrain/spots.h"
#include "terrain/texels.h"

static INLINED Float4 load_texel(const Image *map, size_t index) {
    if (map->format == FORMAT_RGBA8) {
        const uint8_t *bytes = map->data[0] + 4 * index;
        return (Float4){bytes[0], bytes[1], bytes[2], bytes[3]} * (1.0F / UINT8_MAX);
    }
    const Texel texel = texel_load(map->format, map->data[0], index);
    return (Float4){texel.c[0], texel.c[1], texel.c[2], texel.c[3]};
}

static INLINED Float4 load_column(const Image *map, int32_t column, Between rows) {
    const size_t x = (size_t)CLAMP(column, 0, (int32_t)map->width - 1);
    const Float4 above = load_texel(map, (size_t)rows.first * map->width + x);
    return above + (load_texel(map, (size_t)rows.second * map->width + x) - above) * rows.share;
}

// From one column of the map to the next, each channel is a straight line.
WIDE_FUNCTION(void, sample_map,
              (const BakeRow *row, const Image *map, const uint32_t total[2],
               float *restrict channels),
              (row, map, total, channels)) {
    const double step = (double)map->width / total[0], texels_a_column = 1 / step;
    const Between rows = texels_around((row->y + 0.5) * map->height / total[1] - 0.5, map->height);
    const int32_t end = (int32_t)(row->stride - LANES);
    int32_t held = INT32_MIN;
    Float4 right = {0};
    for (int32_t first = 0, count = 0; first < end; first += count) {
        const double place = (row->x + first + 0.5) * step - 0.5;
        const int32_t column = (int32_t)floor(place);
        const Float4 left = column == held ? right : load_column(map, column, rows);
        held = column + 1;
        right = load_column(map, held, rows);
        count = (int32_t)CLAMP(ceil((held - place) * texels_a_column), 1, end - first);
        const float start = (float)(place - column), each = (float)step;
        // A whole number of vectors is quicker. What is too much, the next column writes over.
        for (int32_t done = 0; done < count; done += LANES) {
            for (size_t c = 0; c < 4; c++) {
                float *out = channels + c * row->stride + first + done;
                const float least = left[c], change = right[c] - least;
                FOR_EACH_LANE (i) {
                    out[i] = least + change * (start + (float)(done + i) * each);
                }
            }
        }
    }
}

void row_sample_map(const BakeRow *row, const Image *map, const uint32_t total[2],
                    float *channels) {
    sample_map(row, map, total, channels);
}

// Where no layer has any weight, layer 0 shows.
WIDE_FUNCTION(void, weights_to_shares, (const BakeRow *row, size_t layer_count),
              (row, layer_count)) {
    for (size_t first = 0; first + LANES < row->stride; first += LANES) {
        float sums[LANES] = {0}, *base = row->shares + first;
        for (size_t layer = 0; layer < layer_count; layer++) {
            const float *weights = row_shares(row, layer) + first;
            FOR_EACH_LANE (i) {
                sums[i] += MAX(weights[i], 0);
            }
        }
        FOR_EACH_LANE (i) {
            base[i] = sums[i] > 0 ? base[i] : 1;
            sums[i] = 1 / (sums[i] > 0 ? sums[i] : 1);
        }
        for (size_t layer = 0; layer < layer_count; layer++) {
            float *weights = row_shares(row, layer) + first;
            FOR_EACH_LANE (i) {
                weights[i] = MAX(weights[i], 0) * sums[i];
            }
        }
    }
}

void row_find_shares(const BakeRow *row, const TerrainMaps *maps, const uint32_t total[2]) {
    const size_t with_maps = (size_t)4 * maps->terrain.splat_count;
    memset(row_shares(row, with_maps), 0,
           (TERRAIN_MAX_LAYERS - with_maps) * row->stride * sizeof(float));
    for (size_t i = 0; i < maps->terrain.splat_count; i++) {
        row_sample_map(row, &maps->splats[i], total, row_shares(row, 4 * i));
    }
    weights_to_shares(row, maps->terrain.layer_count);
}

bool row_shows_layer(const BakeRow *row, size_t layer) {
    const float *shares = row_shares(row, layer);
    for (size_t first = 0; first < row->width; first += LANES) {
        if (bundle_has_weight(shares + first)) {
            return true;
        }
    }
    return false;
}

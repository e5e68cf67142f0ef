#include "terrain/tile.h"

#include "image/srgb.h"
#include "mip/texel.h"
#include "os/parallel.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>

// A tile with more texels than this to a baked texel is averaged down once, beforehand, so that the
// time per row has a bound. The footprint's edge is still placed to 1/16 of a baked texel.
enum { MOST_TEXELS_PER_FOOTPRINT = 16 };

// Three channels for each column of the tile, and then for the first one again.
struct TileScratch {
    float *colors;   // over the footprint's rows
    double before[]; // the sum of the colours to the left
};

TileScratch *tile_scratch_create(uint32_t width) {
    const size_t samples = ((size_t)width + 1) * 3;
    TileScratch *scratch =
        g_try_malloc(sizeof *scratch + samples * (sizeof(double) + sizeof(float)));
    if (scratch) {
        scratch->colors = (void *)&scratch->before[samples];
    }
    return scratch;
}

// A baked texel's footprint along one axis, in source texels.
typedef struct Footprint {
    double start; // within the tile
    double width;
    double whole_tiles, rest; // the width, taken apart
    double step;              // to the next footprint's start, less whole tiles
} Footprint;

// From the texel's own index, in doubles, so that no error builds up across the terrain.
static Footprint footprint_at(int32_t index, double repeats, uint32_t extent) {
    const double step = repeats * extent;
    const double width = MAX(step, 1);
    const double start = fmod((index + 0.5) * step - width / 2, extent);
    const double rest = fmod(width, extent);
    return (Footprint){.start = start < 0 ? fmod(start + extent, extent) : start,
                       .width = width,
                       .whole_tiles = round((width - rest) / extent),
                       .rest = rest,
                       .step = fmod(step, extent)};
}

static double overlap(const Footprint *footprint, double texel) {
    const double end = MIN(footprint->start + footprint->rest, texel + 1);
    return MAX(end - MAX(footprint->start, texel), 0);
}

static void add_weighted(const uint16_t *source, size_t count, float weight, float *restrict sums) {
    for (size_t i = 0; i < count; i++) {
        sums[i] += weight * (float)source[i];
    }
}

// Fills the scratch with `columns` of the tile's columns, from `left` on and round its edge.
static void average_rows(const Tile *tile, int32_t y, size_t left, size_t columns,
                         TileScratch *scratch) {
    const Footprint down = footprint_at(y, tile->repeats[1], tile->height);
    const size_t to_edge = MIN(columns, tile->width - left);
    const uint32_t first = (uint32_t)down.start;
    const uint32_t count = (uint32_t)MIN(ceil(down.start + down.width) - first, tile->height);
    float *sums = scratch->colors;
    memset(sums, 0, columns * 3 * sizeof *sums);
    for (uint32_t row = first; row < first + count; row++) {
        const double covered =
            down.whole_tiles + overlap(&down, row) + overlap(&down, row + tile->height);
        const float weight = (float)(covered / down.width / UINT16_MAX);
        const uint16_t *source = tile->rgb + (size_t)(row % tile->height) * tile->width * 3;
        add_weighted(source + left * 3, to_edge * 3, weight, sums);
        add_weighted(source, (columns - to_edge) * 3, weight, sums + to_edge * 3);
    }
    memcpy(sums + columns * 3, sums, 3 * sizeof *sums);
}

// A place along a row of the tile, in texels with 32 bits of fraction, which steps round its edge.
typedef struct Walk {
    uint64_t place, step, extent;
} Walk;

#define WALK_UNIT 0x1p32

// Returns whether it went round.
static bool walk_on(Walk *walk) {
    walk->place += walk->step;
    const bool wraps = walk->place >= walk->extent;
    walk->place -= wraps ? walk->extent : 0;
    return wraps;
}

static size_t walk_sample(const Walk *walk) {
    return (walk->place >> 32) * 3;
}

static float walk_fraction(const Walk *walk) {
    return (float)(uint32_t)walk->place * (float)(1 / WALK_UNIT);
}

// A box of one texel lies over two of them.
static void add_magnified(const float *colors, Walk walk, size_t count, const float *weights,
                          float *restrict rgb) {
    for (size_t i = 0; i < count; i++, walk_on(&walk)) {
        const float *left = colors + walk_sample(&walk);
        const float fraction = walk_fraction(&walk);
        for (size_t c = 0; c < 3; c++) {
            rgb[i * 3 + c] += weights[i] * (left[c] + (left[3 + c] - left[c]) * fraction);
        }
    }
}

static void sum_to(const TileScratch *scratch, const Walk *walk, double sum[3]) {
    const size_t at = walk_sample(walk);
    for (size_t c = 0; c < 3; c++) {
        sum[c] = scratch->before[at + c] + scratch->colors[at + c] * walk_fraction(walk);
    }
}

// With running sums, a box of any width is the difference of two look-ups, and each box starts
// where the last one ended.
static void add_minified(TileScratch *scratch, size_t columns, const Footprint *across, Walk walk,
                         size_t count, const float *weights, float *restrict rgb) {
    double total[3] = {0}, start[3], end[3];
    for (size_t x = 0; x < columns; x++) {
        for (size_t c = 0; c < 3; c++) {
            scratch->before[x * 3 + c] = total[c];
            total[c] += scratch->colors[x * 3 + c];
        }
    }
    const float per_texel = (float)(1 / across->width);
    sum_to(scratch, &walk, start);
    for (size_t i = 0; i < count; i++) {
        const double tiles = across->whole_tiles + walk_on(&walk);
        sum_to(scratch, &walk, end);
        for (size_t c = 0; c < 3; c++) {
            rgb[i * 3 + c] +=
                (float)(tiles * total[c] + end[c] - start[c]) * (per_texel * weights[i]);
            start[c] = end[c];
        }
    }
}

void tile_add_row(const Tile *tile, int32_t x, int32_t y, uint32_t count, const float *weights,
                  TileScratch *scratch, float *rgb) {
    const Footprint across = footprint_at(x, tile->repeats[0], tile->width);
    // A small chunk's row may cover only a part of the tile.
    const double reach = count * tile->repeats[0] * tile->width + across.width + 2;
    const size_t columns = (size_t)MIN(reach, tile->width);
    average_rows(tile, y, (size_t)across.start, columns, scratch);
    const Walk walk = {(uint64_t)(fmod(across.start, 1) * WALK_UNIT),
                       (uint64_t)(across.step * WALK_UNIT), (uint64_t)tile->width << 32};
    if (across.width > 1) {
        add_minified(scratch, columns, &across, walk, count, weights, rgb);
    } else {
        add_magnified(scratch->colors, walk, count, weights, rgb);
    }
}

typedef struct Making {
    const Image *image;
    const Tile *source;
    Tile *tile;
    atomic_bool failed;
} Making;

static uint16_t to_unorm16(float linear) {
    return (uint16_t)lrintf(clamp_unit(linear) * UINT16_MAX);
}

static void decode_rows(void *context, size_t begin, size_t end) {
    const Making *making = context;
    const Image *image = making->image;
    uint16_t *out = making->tile->rgb + begin * image->width * 3;
    if (image_is_srgb_color(image) && image->format == FORMAT_RGBA8) {
        uint16_t table[256];
        for (size_t i = 0; i < G_N_ELEMENTS(table); i++) {
            table[i] = to_unorm16(srgb8_to_linear_table()[i]);
        }
        for (size_t i = begin * image->width; i < end * image->width; i++) {
            for (size_t c = 0; c < 3; c++) {
                *out++ = table[image->data[0][i * 4 + c]];
            }
        }
        return;
    }
    for (size_t i = begin * image->width; i < end * image->width; i++) {
        const Texel texel = texel_to_linear(image, texel_load(image->format, image->data[0], i));
        for (size_t c = 0; c < 3; c++) {
            *out++ = to_unorm16(texel.c[c]);
        }
    }
}

static void reduce_rows(void *context, size_t begin, size_t end) {
    Making *making = context;
    const size_t width = making->tile->width;
    g_autofree TileScratch *scratch = tile_scratch_create(making->source->width);
    g_autofree float *weights = g_try_new(float, width);
    g_autofree float *rgb = g_try_new(float, width * 3);
    if (!scratch || !weights || !rgb) {
        making->failed = true;
        return;
    }
    for (size_t x = 0; x < width; x++) {
        weights[x] = 1;
    }
    for (size_t y = begin; y < end; y++) {
        memset(rgb, 0, width * 3 * sizeof *rgb);
        tile_add_row(making->source, 0, (int32_t)y, (uint32_t)width, weights, scratch, rgb);
        for (size_t i = 0; i < width * 3; i++) {
            making->tile->rgb[y * width * 3 + i] = to_unorm16(rgb[i]);
        }
    }
}

static bool make(Making *making, ParallelBody *fill_rows, Error *error) {
    Tile *tile = making->tile;
    tile->rgb = g_try_new(uint16_t, (size_t)tile->width * tile->height * 3);
    if (tile->rgb) {
        parallel_for(tile->height, 64, fill_rows, making);
    }
    if (!tile->rgb || making->failed) {
        tile_clear(tile);
        return FAIL(error, "out of memory");
    }
    return true;
}

static uint32_t useful_extent(uint32_t extent, double repeats) {
    const double baked_texels = MAX(ceil(1 / repeats - 1e-6), 1);
    // Where a tile is a whole number of baked texels, every tile has the same footprints.
    const bool is_whole = fabs(baked_texels * repeats - 1) < 1e-12;
    return (uint32_t)MIN(baked_texels * (is_whole ? 1 : MOST_TEXELS_PER_FOOTPRINT), extent);
}

bool tile_create(const Image *image, const double repeats[2], Tile *tile, Error *error) {
    *tile =
        (Tile){.width = image->width, .height = image->height, .repeats = {repeats[0], repeats[1]}};
    if (!make(&(Making){.image = image, .tile = tile}, decode_rows, error)) {
        return false;
    }
    Tile full = *tile;
    tile->width = useful_extent(full.width, repeats[0]);
    tile->height = useful_extent(full.height, repeats[1]);
    if (tile->width == full.width && tile->height == full.height) {
        return true;
    }
    full.repeats[0] = 1.0 / tile->width;
    full.repeats[1] = 1.0 / tile->height;
    const bool done = make(&(Making){.source = &full, .tile = tile}, reduce_rows, error);
    tile_clear(&full);
    return done;
}

void tile_clear(Tile *tile) {
    g_free(tile->rgb);
    *tile = (Tile){0};
}

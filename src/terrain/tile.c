#include "terrain/tile.h"

#include "image/srgb.h"
#include "mip/texel.h"
#include "os/memory.h"
#include "os/parallel.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>

// A tile with more texels than this to a baked texel is averaged down once, beforehand, so that the
// time per row has a bound. The footprint's edge is still placed to 1/16 of a baked texel.
enum { MOST_TEXELS_PER_FOOTPRINT = 16 };

// For each column of the tile, and then for the first one again.
struct TileScratch {
    double (*before)[4]; // the sum of the colours to the left
    Float4 colors[];     // over the footprint's rows
};

TileScratch *tile_scratch_create(uint32_t width) {
    const size_t columns = (size_t)width + 1;
    TileScratch *scratch =
        g_try_malloc(sizeof *scratch + columns * (sizeof(Float4) + sizeof(double[4])));
    if (scratch) {
        scratch->before = (void *)&scratch->colors[columns];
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

WIDE_FUNCTION(void, add_weighted,
              (const uint16_t *source, size_t texels, float weight, float *restrict sums),
              (source, texels, weight, sums)) {
    for (size_t i = 0; i < 4 * texels; i++) {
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
    Float4 *sums = scratch->colors;
    memset(sums, 0, columns * sizeof *sums);
    for (uint32_t row = first; row < first + count; row++) {
        const double covered =
            down.whole_tiles + overlap(&down, row) + overlap(&down, row + tile->height);
        const float weight = (float)(covered / down.width / UINT16_MAX);
        const uint16_t *source = tile->rgba + (size_t)(row % tile->height) * tile->width * 4;
        add_weighted(source + left * 4, to_edge, weight, (float *)sums);
        add_weighted(source, columns - to_edge, weight, (float *)(sums + to_edge));
    }
    sums[columns] = sums[0];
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
    return walk->place >> 32;
}

static float walk_fraction(const Walk *walk) {
    return (float)(uint32_t)walk->place * (float)(1 / WALK_UNIT);
}

// Where a tile is a whole number of baked texels, each of those is one of its own.
WIDE_FUNCTION(void, add_unscaled,
              (const Float4 *source, size_t columns, size_t count, const float *weights,
               Float4 *restrict colors),
              (source, columns, count, weights, colors)) {
    for (size_t first = 0; first < count; first += columns) {
        const size_t run = MIN(columns, count - first);
        for (size_t i = 0; i < run; i++) {
            colors[first + i] += weights[first + i] * source[i];
        }
    }
}

// A box of one texel lies over two of them.
static void add_magnified(const Float4 *source, Walk walk, size_t count, const float *weights,
                          Float4 *restrict colors) {
    for (size_t i = 0; i < count; i++, walk_on(&walk)) {
        const Float4 *left = source + walk_sample(&walk);
        colors[i] += weights[i] * (left[0] + (left[1] - left[0]) * walk_fraction(&walk));
    }
}

static INLINED void sum_to(const TileScratch *scratch, const Walk *walk, double sum[4]) {
    const size_t at = walk_sample(walk);
    const Float4 part = scratch->colors[at] * walk_fraction(walk);
    for (size_t c = 0; c < 4; c++) {
        sum[c] = scratch->before[at][c] + part[c];
    }
}

// With running sums, a box of any width is the difference of two look-ups, and each box starts
// where the last one ended.
WIDE_FUNCTION(void, add_minified,
              (TileScratch * scratch, size_t columns, const Footprint *across, Walk walk,
               size_t count, const float *weights, Float4 *restrict colors),
              (scratch, columns, across, walk, count, weights, colors)) {
    double total[4] = {0}, start[4], end[4];
    for (size_t x = 0; x < columns; x++) {
        for (size_t c = 0; c < 4; c++) {
            scratch->before[x][c] = total[c];
            total[c] += scratch->colors[x][c];
        }
    }
    const float per_texel = (float)(1 / across->width);
    sum_to(scratch, &walk, start);
    for (size_t i = 0; i < count; i++) {
        const double tiles = across->whole_tiles + walk_on(&walk);
        sum_to(scratch, &walk, end);
        Float4 box;
        for (size_t c = 0; c < 4; c++) {
            box[c] = (float)(tiles * total[c] + end[c] - start[c]);
            start[c] = end[c];
        }
        colors[i] += box * (per_texel * weights[i]);
    }
}

void tile_add_row(const Tile *tile, int32_t x, int32_t y, uint32_t count, const float *weights,
                  TileScratch *scratch, Float4 *colors) {
    const Footprint across = footprint_at(x, tile->repeats[0], tile->width);
    // A small chunk's row may cover only a part of the tile.
    const double reach = count * tile->repeats[0] * tile->width + across.width + 2;
    const size_t columns = (size_t)MIN(reach, tile->width);
    average_rows(tile, y, (size_t)across.start, columns, scratch);
    const Walk walk = {(uint64_t)(fmod(across.start, 1) * WALK_UNIT),
                       (uint64_t)(across.step * WALK_UNIT), (uint64_t)tile->width << 32};
    if (across.width > 1) {
        add_minified(scratch, columns, &across, walk, count, weights, colors);
    } else if (walk.place == 0 && across.step == 1) {
        add_unscaled(scratch->colors, columns, count, weights, colors);
    } else {
        add_magnified(scratch->colors, walk, count, weights, colors);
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
    uint16_t *out = making->tile->rgba;
    if (image->format == FORMAT_RGBA8) {
        uint16_t table[256];
        for (size_t i = 0; i < G_N_ELEMENTS(table); i++) {
            table[i] = image_is_srgb_color(image) ? to_unorm16(srgb8_to_linear_table()[i])
                                                  : (uint16_t)(i * 257);
        }
        for (size_t i = begin * image->width * 4; i < end * image->width * 4; i++) {
            out[i] = table[image->data[0][i]];
        }
        return;
    }
    for (size_t i = begin * image->width; i < end * image->width; i++) {
        const Texel texel = texel_to_linear(image, texel_load(image->format, image->data[0], i));
        for (size_t c = 0; c < 4; c++) {
            out[4 * i + c] = to_unorm16(texel.c[c]);
        }
    }
}

WIDE_FUNCTION(void, store_row, (const float *channels, size_t count, uint16_t *restrict out),
              (channels, count, out)) {
    for (size_t i = 0; i < count; i++) {
        out[i] = (uint16_t)(clamp_unit(channels[i]) * UINT16_MAX + 0.5F);
    }
}

static void reduce_rows(void *context, size_t begin, size_t end) {
    Making *making = context;
    const size_t width = making->tile->width;
    g_autofree TileScratch *scratch = tile_scratch_create(making->source->width);
    g_autofree float *weights = g_try_new(float, width);
    g_autofree Float4 *colors = g_try_new(Float4, width);
    if (!scratch || !weights || !colors) {
        making->failed = true;
        return;
    }
    for (size_t x = 0; x < width; x++) {
        weights[x] = 1;
    }
    for (size_t y = begin; y < end; y++) {
        memset(colors, 0, width * sizeof *colors);
        tile_add_row(making->source, 0, (int32_t)y, (uint32_t)width, weights, scratch, colors);
        store_row((const float *)colors, 4 * width, making->tile->rgba + y * width * 4);
    }
}

static bool make(Making *making, ParallelBody *fill_rows, Error *error) {
    Tile *tile = making->tile;
    tile->rgba = allocate_pixels((size_t)tile->width * tile->height * sizeof(uint16_t[4]));
    if (tile->rgba) {
        parallel_for(tile->height, 64, fill_rows, making);
    }
    if (!tile->rgba || making->failed) {
        tile_clear(tile);
        return FAIL(error, "out of memory");
    }
    return true;
}

bool tile_decode(const Image *image, Tile *tile, Error *error) {
    *tile = (Tile){.width = image->width, .height = image->height};
    return make(&(Making){.image = image, .tile = tile}, decode_rows, error);
}

bool tile_reduce(const Tile *source, uint32_t width, uint32_t height, Tile *tile, Error *error) {
    const Tile from = {source->width, source->height, source->rgba, {1.0 / width, 1.0 / height}};
    *tile = (Tile){
        .width = width, .height = height, .repeats = {source->repeats[0], source->repeats[1]}};
    return make(&(Making){.source = &from, .tile = tile}, reduce_rows, error);
}

bool tile_shrink(Tile *tile, uint32_t width, uint32_t height, Error *error) {
    if (width == tile->width && height == tile->height) {
        return true;
    }
    g_auto(Tile) full = *tile;
    return tile_reduce(&full, width, height, tile, error);
}

static uint32_t useful_extent(uint32_t extent, double repeats) {
    const double baked_texels = MAX(ceil(1 / repeats - 1e-6), 1);
    // Where a tile is a whole number of baked texels, every tile has the same footprints.
    const bool is_whole = fabs(baked_texels * repeats - 1) < 1e-12;
    return (uint32_t)MIN(baked_texels * (is_whole ? 1 : MOST_TEXELS_PER_FOOTPRINT), extent);
}

bool tile_fit_to_bake(Tile *tile, const double repeats[2], Error *error) {
    memcpy(tile->repeats, repeats, sizeof tile->repeats);
    return tile_shrink(tile, useful_extent(tile->width, repeats[0]),
                       useful_extent(tile->height, repeats[1]), error);
}

void tile_clear(Tile *tile) {
    free(tile->rgba);
    *tile = (Tile){0};
}

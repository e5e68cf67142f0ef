#include "codec/clip/palette.h"

#include <math.h>

enum { CELL_BITS = 6, DROPPED_BITS = 8 - CELL_BITS, CELLS = 1 << 3 * CELL_BITS };

// The pixels in one cell of the colour cube.
typedef struct Shade {
    double color[3]; // their sum, and later their mean
    double weight;
} Shade;

// A run of shades that one colour stands for.
typedef struct ShadeGroup {
    Shade *begin, *end;
    double mean[3];
    size_t widest; // the channel that differs most
    double error;  // the weighted squares of that
} ShadeGroup;

static size_t cell_of(const uint8_t rgb[3]) {
    return (size_t)(rgb[0] >> DROPPED_BITS) << 2 * CELL_BITS |
           (size_t)(rgb[1] >> DROPPED_BITS) << CELL_BITS | (size_t)(rgb[2] >> DROPPED_BITS);
}

// Leaves those that occur at the start, and returns how many they are.
static size_t count_shades(const Image *image, Shade *shades) {
    const uint8_t *end = image->data[0] + image_surface_size(image, 0);
    for (const uint8_t *rgb = image->data[0]; rgb < end; rgb += 3) {
        Shade *shade = &shades[cell_of(rgb)];
        shade->weight++;
        for (size_t c = 0; c < 3; c++) {
            shade->color[c] += rgb[c];
        }
    }
    size_t count = 0;
    for (size_t cell = 0; cell < CELLS; cell++) {
        const Shade found = shades[cell];
        if (found.weight > 0) {
            for (size_t c = 0; c < 3; c++) {
                shades[count].color[c] = found.color[c] / found.weight;
            }
            shades[count++].weight = found.weight;
        }
    }
    return count;
}

static ShadeGroup group_of(Shade *begin, Shade *end) {
    ShadeGroup group = {.begin = begin, .end = end};
    double weight = 0, sums[3] = {0}, squares[3] = {0};
    for (const Shade *shade = begin; shade < end; shade++) {
        weight += shade->weight;
        for (size_t c = 0; c < 3; c++) {
            sums[c] += shade->weight * shade->color[c];
            squares[c] += shade->weight * shade->color[c] * shade->color[c];
        }
    }
    for (size_t c = 0; c < 3; c++) {
        group.mean[c] = sums[c] / weight;
        const double error = end - begin > 1 ? squares[c] - sums[c] * group.mean[c] : 0;
        group.widest = error > group.error ? c : group.widest;
        group.error = fmax(error, group.error);
    }
    return group;
}

// Cuts the group at its mean, and returns the upper part. Neither part is empty.
static ShadeGroup split(ShadeGroup *group) {
    Shade *middle = group->begin;
    for (Shade *shade = group->begin; shade < group->end; shade++) {
        if (shade->color[group->widest] < group->mean[group->widest]) {
            const Shade lower = *shade;
            *shade = *middle;
            *middle++ = lower;
        }
    }
    middle = CLAMP(middle, group->begin + 1, group->end - 1);
    const ShadeGroup upper = group_of(middle, group->end);
    *group = group_of(group->begin, middle);
    return upper;
}

bool gif_palette_choose(GifPalette *palette, const Image *image) {
    g_autofree Shade *shades = g_try_new0(Shade, CELLS);
    *palette = (GifPalette){.count = 1, .nearest = g_try_malloc0(CELLS)};
    if (!shades || !palette->nearest) {
        return false;
    }
    ShadeGroup groups[GIF_COLORS] = {group_of(shades, shades + count_shades(image, shades))};
    while (palette->count < GIF_COLORS) {
        ShadeGroup *worst = groups;
        for (uint32_t i = 1; i < palette->count; i++) {
            worst = groups[i].error > worst->error ? &groups[i] : worst;
        }
        if (worst->error == 0) {
            break;
        }
        groups[palette->count++] = split(worst);
    }
    for (uint32_t i = 0; i < palette->count; i++) {
        for (size_t c = 0; c < 3; c++) {
            palette->colors[i][c] = (uint8_t)lround(groups[i].mean[c]);
        }
    }
    return true;
}

void gif_palette_clear(GifPalette *palette) {
    g_clear_pointer(&palette->nearest, g_free);
}

// To the middle of the colour's cell, in halves of a step.
static uint8_t find_nearest(GifPalette *palette, const uint8_t rgb[3]) {
    enum { LOW_BITS = (1 << DROPPED_BITS) - 1 };
    uint8_t *known = &palette->nearest[cell_of(rgb)];
    int32_t least = *known ? 0 : INT32_MAX;
    for (uint32_t i = 0; least > 0 && i < palette->count; i++) {
        int32_t distance = 0;
        for (size_t c = 0; c < 3; c++) {
            const int32_t step = 2 * (palette->colors[i][c] - (rgb[c] & ~LOW_BITS)) - LOW_BITS;
            distance += step * step;
        }
        *known = distance < least ? (uint8_t)(i + 1) : *known;
        least = MIN(distance, least);
    }
    return *known - 1;
}

// A pixel that lies a share of the way to the next colour is to get that colour as often. So its
// error is stretched by 1 / (2 threshold), with the thresholds of Bayer's pattern.
uint8_t gif_palette_index(GifPalette *palette, const uint8_t rgb[3], uint32_t x, uint32_t y) {
    static const int32_t THIRTY_SECONDS[4][4] = {
        {3, 17, 5, 21}, {25, 9, 29, 13}, {7, 23, 3, 19}, {31, 15, 27, 11}};
    const uint8_t nearest = find_nearest(palette, rgb);
    const int32_t threshold = THIRTY_SECONDS[y % 4][x % 4];
    if (threshold > 16) {
        return nearest;
    }
    uint8_t stretched[3];
    for (size_t c = 0; c < 3; c++) {
        const int32_t from = palette->colors[nearest][c];
        stretched[c] = (uint8_t)CLAMP(from + (rgb[c] - from) * 16 / threshold, 0, UINT8_MAX);
    }
    return find_nearest(palette, stretched);
}

#include "check/alpha_plane.h"

#include "os/simd.h"

#include <stdlib.h>

enum { SOFT_LEAST = 32, SOFT_MOST = 208 };

static bool allocate_plane(AlphaPlane *plane, Error *error) {
    plane->texels = malloc((size_t)plane->width * plane->height);
    return plane->texels || FAIL(error, "out of memory for the alpha of a %u x %u image",
                                 plane->width, plane->height);
}

WIDE_FUNCTION(void, take_alpha_bytes,
              (const uint8_t *restrict rgba, size_t count, uint8_t *restrict alphas),
              (rgba, count, alphas)) {
    for (size_t i = 0; i < count; i++) {
        alphas[i] = rgba[4 * i + ALPHA];
    }
}

bool alpha_plane_of(const Image *image, uint32_t level, AlphaPlane *plane, Error *error) {
    *plane = (AlphaPlane){.width = level_extent(image->width, level),
                          .height = level_extent(image->height, level)};
    if (!allocate_plane(plane, error)) {
        return false;
    }
    const size_t count = (size_t)plane->width * plane->height;
    if (image->format == FORMAT_RGBA8) {
        take_alpha_bytes(image->data[level], count, plane->texels);
        return true;
    }
    for (size_t i = 0; i < count; i++) {
        const float alpha = clamp_unit(channel_load(image->format, image->data[level], i, ALPHA));
        plane->texels[i] = (uint8_t)MAX(alpha * UINT8_MAX + 0.5F, alpha > 0);
    }
    return true;
}

WIDE_FUNCTION(void, halve_row,
              (const uint8_t *restrict upper, const uint8_t *restrict lower, size_t width,
               uint8_t *restrict half),
              (upper, lower, width, half)) {
    for (size_t x = 0; x < width; x++) {
        half[x] =
            (uint8_t)((upper[2 * x] + upper[2 * x + 1] + lower[2 * x] + lower[2 * x + 1] + 2) / 4);
    }
}

bool alpha_plane_halve(const AlphaPlane *plane, AlphaPlane *half, Error *error) {
    AlphaPlane made = {.width = plane->width / 2, .height = plane->height / 2};
    if (!allocate_plane(&made, error)) {
        return false;
    }
    for (size_t y = 0; y < made.height; y++) {
        const uint8_t *upper = plane->texels + 2 * y * plane->width;
        halve_row(upper, upper + plane->width, made.width, made.texels + y * made.width);
    }
    alpha_plane_clear(half);
    *half = made;
    return true;
}

void alpha_plane_clear(AlphaPlane *plane) {
    g_clear_pointer(&plane->texels, free);
}

WIDE_FUNCTION(uint32_t, count_passing, (const uint8_t *texels, size_t count, uint8_t least),
              (texels, count, least)) {
    uint32_t passing = 0;
    for (size_t i = 0; i < count; i++) {
        passing += texels[i] >= least;
    }
    return passing;
}

double alpha_plane_coverage(const AlphaPlane *plane, float cutoff) {
    const size_t count = (size_t)plane->width * plane->height;
    const uint8_t least = (uint8_t)ceilf(clamp_unit(cutoff) * UINT8_MAX - 0.001F);
    return count_passing(plane->texels, count, least) / (double)count;
}

WIDE_FUNCTION(void, mark_hidden,
              (const uint8_t *restrict row, const uint8_t *restrict above,
               const uint8_t *restrict below, size_t width, uint8_t *restrict marks),
              (row, above, below, width, marks)) {
    for (size_t x = 1; x + 1 < width; x++) {
        marks[x] = (row[x] == 0) & ((row[x - 1] | row[x + 1] | above[x] | below[x]) != 0);
    }
}

WIDE_FUNCTION(void, mark_soft, (const uint8_t *restrict row, size_t width, uint8_t *restrict marks),
              (row, width, marks)) {
    for (size_t x = 0; x < width; x++) {
        marks[x] = (row[x] >= SOFT_LEAST) & (row[x] <= SOFT_MOST);
    }
}

// Keeps every other spot once it has `most`, and from then on takes half as many.
typedef struct Thinning {
    EdgeSample *sample;
    uint32_t most, stride, to_skip;
} Thinning;

static void take_marks(Thinning *thinning, const uint8_t *marks, uint32_t width, uint32_t y) {
    const uint32_t marked = count_passing(marks, width, 1);
    EdgeSample *sample = thinning->sample;
    sample->total += marked;
    if (marked > 0) {
        const uint8_t *first = memchr(marks, 1, width), *last = marks + width - 1;
        // Only a mark beyond the bounds so far changes them.
        while (!*last && last > first && last - marks >= sample->bounds.x + sample->bounds.width) {
            last--;
        }
        const Rect run = {(int32_t)(first - marks), (int32_t)y, (int32_t)(last - first) + 1, 1};
        sample->bounds = rect_union(sample->bounds, run);
    }
    if (marked <= thinning->to_skip) {
        thinning->to_skip -= marked;
        return;
    }
    for (uint32_t x = 0; x < width; x++) {
        if (!marks[x] || thinning->to_skip-- > 0) {
            continue;
        }
        if (sample->count == thinning->most) {
            sample->count /= 2;
            for (size_t i = 0; i < sample->count; i++) {
                sample->spots[i] = sample->spots[2 * i];
            }
            thinning->stride *= 2;
        }
        sample->spots[sample->count++] = (TexelPlace){x, y};
        // An odd step does not take only the left edges of shapes.
        thinning->to_skip = (thinning->stride | 1) - 1;
    }
}

void alpha_plane_sample(const AlphaPlane *plane, EdgeKind kind, EdgeSample *sample) {
    const size_t width = plane->width;
    const size_t share = width * plane->height / 512;
    Thinning thinning = {
        .sample = sample, .most = (uint32_t)CLAMP(share, 48, MOST_EDGE_SPOTS), .stride = 1};
    g_autofree uint8_t *marks = g_malloc0(width);
    *sample = (EdgeSample){0};
    for (uint32_t y = 0; y < plane->height; y++) {
        const uint8_t *row = plane->texels + y * width;
        if (kind == EDGE_SOFT) {
            mark_soft(row, width, marks);
        } else {
            mark_hidden(row, y > 0 ? row - width : row, y + 1 < plane->height ? row + width : row,
                        width, marks);
        }
        take_marks(&thinning, marks, plane->width, y);
    }
}

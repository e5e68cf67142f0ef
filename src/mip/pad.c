#include "mip/pad.h"

#include "base/parallel.h"
#include "mip/taps.h"
#include "mip/texel.h"

enum {
    TEXELS_PER_TASK = 1 << 17,
    SPAN = 32, // texels that are tested together; most spans are wholly visible or far from any
};

typedef struct Padding {
    const Image *image;
    uint32_t level, width, height;
    Wrap wrap_u, wrap_v;
} Padding;

// A row, the two beside it, and the row of the next level that covers it.
typedef struct Rows {
    uint8_t *near[3];
    const uint8_t *parent;
    uint32_t parent_width;
} Rows;

// Inlined once for each format, so that the loops over texels are vectorised.
#define PER_FORMAT static inline __attribute__((always_inline))

PER_FORMAT bool is_visible(PixelFormat format, const uint8_t *texels, size_t x) {
    if (format == FORMAT_RGBA8) {
        uint32_t texel;
        memcpy(&texel, texels + 4 * x, sizeof texel);
        return texel & GUINT32_FROM_LE(0xFF000000U);
    }
    return channel_load(format, texels, x, ALPHA) > 0;
}

PER_FORMAT uint32_t count_visible(PixelFormat format, const uint8_t *texels, size_t begin,
                                  size_t end) {
    uint32_t count = 0;
    for (size_t x = begin; x < end; x++) {
        count += is_visible(format, texels, x);
    }
    return count;
}

PER_FORMAT void take_parent(PixelFormat format, const Rows *rows, uint32_t x) {
    const size_t size = texel_size(format);
    memcpy(rows->near[1] + x * size, rows->parent + MIN(x / 2, rows->parent_width - 1) * size,
           size / 4 * ALPHA);
}

// False where no neighbour is visible. Threads only write what no other uses: hidden colour.
PER_FORMAT bool take_neighbours(PixelFormat format, const Padding *padding, const Rows *rows,
                                uint32_t x) {
    Texel sum = {0};
    for (int32_t dx = -1; dx <= 1; dx++) {
        const bool inside = x > 0 && x + 1 < padding->width;
        const uint32_t column = inside
                                    ? x + (uint32_t)dx
                                    : wrap_index((int32_t)x + dx, padding->width, padding->wrap_u);
        for (size_t r = 0; r < 3; r++) {
            if (is_visible(format, rows->near[r], column)) {
                const Texel texel =
                    texel_to_linear(padding->image, texel_load(format, rows->near[r], column));
                for (size_t c = 0; c < ALPHA; c++) {
                    sum.c[c] += texel.c[c] * texel.c[ALPHA];
                }
                sum.c[ALPHA] += texel.c[ALPHA];
            }
        }
    }
    if (sum.c[ALPHA] == 0) {
        return false;
    }
    for (size_t c = 0; c < ALPHA; c++) {
        sum.c[c] /= sum.c[ALPHA];
    }
    sum = texel_from_linear(padding->image, sum);
    for (size_t c = 0; c < ALPHA; c++) {
        channel_store(format, rows->near[1], x, c, sum.c[c]);
    }
    return true;
}

PER_FORMAT bool span_is_isolated(PixelFormat format, const Padding *padding, const Rows *rows,
                                 uint32_t begin, uint32_t end) {
    const uint32_t before = wrap_index((int32_t)begin - 1, padding->width, padding->wrap_u);
    const uint32_t after = wrap_index((int32_t)end, padding->width, padding->wrap_u);
    uint32_t visible = 0;
    for (size_t r = 0; r < 3; r++) {
        visible += count_visible(format, rows->near[r], begin, end);
        visible += is_visible(format, rows->near[r], before);
        visible += is_visible(format, rows->near[r], after);
    }
    return visible == 0;
}

PER_FORMAT void pad_row(PixelFormat format, const Padding *padding, const Rows *rows) {
    for (uint32_t begin = 0; begin < padding->width; begin += SPAN) {
        const uint32_t end = MIN(begin + SPAN, padding->width);
        if (count_visible(format, rows->near[1], begin, end) == end - begin) {
            continue;
        }
        if (span_is_isolated(format, padding, rows, begin, end)) {
            for (uint32_t x = begin; x < end; x++) {
                take_parent(format, rows, x);
            }
            continue;
        }
        for (uint32_t x = begin; x < end; x++) {
            if (!is_visible(format, rows->near[1], x) &&
                !take_neighbours(format, padding, rows, x)) {
                take_parent(format, rows, x);
            }
        }
    }
}

// The range counts rows through all faces and layers.
static void pad_rows(void *context, size_t begin, size_t end) {
    const Padding *padding = context;
    const Image *image = padding->image;
    const size_t size = texel_size(image->format);
    const uint32_t parent_height = level_extent(padding->height, 1);
    for (size_t index = begin; index < end; index++) {
        const size_t surface = index / padding->height;
        const uint32_t y = (uint32_t)(index % padding->height);
        Rows rows = {.parent_width = level_extent(padding->width, 1)};
        const size_t parent_y = surface * parent_height + MIN(y / 2, parent_height - 1);
        rows.parent = image->data[padding->level + 1] + parent_y * rows.parent_width * size;
        for (int32_t r = 0; r < 3; r++) {
            const size_t near_y = surface * padding->height +
                                  wrap_index((int32_t)y + r - 1, padding->height, padding->wrap_v);
            rows.near[r] = image->data[padding->level] + near_y * padding->width * size;
        }
        switch (image->format) {
        case FORMAT_RGBA8: pad_row(FORMAT_RGBA8, padding, &rows); break;
        case FORMAT_RGBA16: pad_row(FORMAT_RGBA16, padding, &rows); break;
        default: pad_row(FORMAT_RGBA32F, padding, &rows); break;
        }
    }
}

void pad_level(const Image *image, uint32_t level, Wrap wrap_u, Wrap wrap_v) {
    Padding padding = {
        .image = image,
        .level = level,
        .width = level_extent(image->width, level),
        .height = level_extent(image->height, level),
        .wrap_u = wrap_u,
        .wrap_v = wrap_v,
    };
    parallel_for((size_t)padding.height * image->faces * image->layers,
                 TEXELS_PER_TASK / padding.width, pad_rows, &padding);
}

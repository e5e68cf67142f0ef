// The arithmetic of mip building, a row at a time: a plain reference and a fast twin.
#pragma once

#include "mip/taps.h"
#include "mip/texel.h"
#include "os/memory.h"

// Filtering happens on rows of floats in linear light, never on rounded texels. A row is four
// planes (R, G, B, A), each with a margin on both sides that kernels may read and write.
enum { ROW_MARGIN = 32 };

typedef struct Row {
    float *red; // texel 0 of the first plane
    uint32_t width;
} Row;

static inline size_t row_stride(uint32_t width) {
    return ((size_t)width + 7) / 8 * 8 + 2 * ROW_MARGIN;
}

static inline float *row_plane(Row row, size_t channel) {
    return row.red + channel * row_stride(row.width);
}

// Zeroed, as taps of weight 0 read the margins. Free the result with free.
static inline float *allocate_rows(uint32_t width, uint32_t count) {
    const size_t size = 4 * row_stride(width) * count * sizeof(float);
    float *rows = allocate_pixels(size);
    return rows ? memset(rows, 0, size) : NULL;
}

static inline Row row_at(float *rows, uint32_t width, uint32_t index) {
    return (Row){rows + 4 * row_stride(width) * index + ROW_MARGIN, width};
}

// The weight of a texel of alpha 0. Beside any visible texel it vanishes, and among its own kind it
// avoids 0 / 0. The colour that results there is for padding to replace.
#define TRANSPARENT_WEIGHT 1e-20F
// Normals that cancel out to less than this leave no direction worth keeping, and become flat.
#define SHORTEST_NORMAL 1e-4F

// How stored texels relate to the floats in a row.
typedef struct Coding {
    const Image *image; // for its format, usage and colour space
    bool weighted;      // rows hold colour times alpha
    bool implied_z;     // a normal map that stores only X and Y
} Coding;

typedef struct Kernel {
    void (*decode)(const Coding *coding, const uint8_t *texels, Row row);
    void (*encode)(const Coding *coding, Row row, uint8_t *texels);
    // The vertical filter: a weighted sum of `count` rows.
    void (*blend)(const Row *rows, const float *weights, uint32_t count, Row sum);
    // The horizontal filter. The margins of `source` hold what lies past its edges.
    void (*shrink)(const Taps *taps, Row source, Row target);
    // Short cuts for 2 x 2 boxes; both may be NULL. The first is `blend` and `shrink` in one, and
    // the second decodes weighted sRGB RGBA8 as well.
    void (*halve_rows)(Row upper, Row lower, Row target);
    void (*halve_bytes)(const uint8_t *upper, const uint8_t *lower, Row target);
} Kernel;

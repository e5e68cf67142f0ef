// An image that is made as it is written, a band of rows at a time, and never held whole.
#pragma once

#include "base/error.h"

#include <stdint.h>

typedef struct RowSource {
    uint32_t width, height;
    bool has_alpha;    // RGBA, else RGB
    bool is_grey;      // one channel in place of either
    bool sixteen_bits; // in the machine's byte order
    // Writes `count` tightly packed rows. Runs on several threads at once. False: out of memory.
    bool (*fill)(void *context, uint32_t first, uint32_t count, uint8_t *rows);
    void *context;
} RowSource;

static inline size_t row_source_texel_size(const RowSource *source) {
    return (size_t)(source->is_grey ? 1 : 3 + source->has_alpha) * (source->sixteen_bits ? 2 : 1);
}

static inline size_t row_source_row_size(const RowSource *source) {
    return source->width * row_source_texel_size(source);
}

// The rows in a band of about so many bytes. A bake makes eight at once, so it is a multiple of
// that.
static inline uint32_t row_source_band_rows(const RowSource *source, size_t bytes) {
    return (uint32_t)(MAX(bytes / row_source_row_size(source), 1) + 7) / 8 * 8;
}

// Fills rows on all cores.
bool row_source_fill(const RowSource *source, uint32_t first, uint32_t count, uint8_t *rows,
                     Error *error);

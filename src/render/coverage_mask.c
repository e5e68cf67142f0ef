#include "render/coverage_mask.h"

#include <math.h>

enum { WORD_BITS = 64, ROWS_AT_ONCE = 8 };

void coverage_mask_reset(CoverageMask *mask, uint32_t width, uint32_t height) {
    const size_t count = ((size_t)width / WORD_BITS + 1) * height;
    if (count > mask->capacity) {
        mask->words = g_renew(uint64_t, mask->words, count);
        mask->capacity = count;
    }
    mask->height = height;
    memset(mask->words, 0, count * sizeof(uint64_t));
}

void coverage_mask_destroy(CoverageMask *mask) {
    g_free(mask->words);
    *mask = (CoverageMask){0};
}

// The bits, in the word of `column`, of the pixels from `left` to `right`.
static inline uint64_t span_bits(int32_t left, int32_t right, int32_t column) {
    const int32_t first = MAX(left - column * WORD_BITS, 0);
    const int32_t last = MIN(right - column * WORD_BITS, WORD_BITS - 1);
    const uint64_t bits = (UINT64_MAX << (first & 63)) & (UINT64_MAX >> (~last & 63));
    return bits & -(uint64_t)(first <= last);
}

bool coverage_mask_covers(const CoverageMask *mask, PixelBox box) {
    for (int32_t column = box.left / WORD_BITS; column <= box.right / WORD_BITS; column++) {
        const uint64_t *words = mask->words + (size_t)column * mask->height;
        uint64_t covered = UINT64_MAX;
        for (int32_t y = box.top; y <= box.bottom; y++) {
            covered &= words[y];
        }
        if (span_bits(box.left, box.right, column) & ~covered) {
            return false;
        }
    }
    return true;
}

// Written as loops of a fixed length with no branches, which compilers turn into SIMD.
static void find_spans(PixelBox box, int32_t top, const HalfPlane *edges, size_t count,
                       int32_t lefts[ROWS_AT_ONCE], int32_t rights[ROWS_AT_ONCE]) {
    const float first = box.left;
    const float last = box.right;
    float low[ROWS_AT_ONCE];
    float high[ROWS_AT_ONCE];
    for (int32_t row = 0; row < ROWS_AT_ONCE; row++) {
        low[row] = first;
        high[row] = last;
    }
    for (size_t i = 0; i < count; i++) {
        // A level edge counts as a very shallow one.
        const float a = copysignf(fabsf(edges[i].a) + 1e-12F, edges[i].a);
        const float slope = -1 / a;
        const float to_low = a > 0 ? 0 : -INFINITY;
        const float to_high = a > 0 ? INFINITY : 0;
        for (int32_t row = 0; row < ROWS_AT_ONCE; row++) {
            const float y = (float)(top + row) + 0.5F;
            const float x = (edges[i].b * y + edges[i].c) * slope - 0.5F;
            low[row] = MAX(low[row], x + to_low);
            high[row] = MIN(high[row], x + to_high);
        }
    }
    for (int32_t row = 0; row < ROWS_AT_ONCE; row++) {
        lefts[row] = box.right + 1 - (int32_t)MAX(last + 1 - low[row], 0);
        rights[row] = (int32_t)MAX(high[row] + 1, 0) - 1;
    }
}

void coverage_mask_fill(CoverageMask *mask, PixelBox box, const HalfPlane *edges, size_t count) {
    for (int32_t top = box.top; top <= box.bottom; top += ROWS_AT_ONCE) {
        int32_t lefts[ROWS_AT_ONCE];
        int32_t rights[ROWS_AT_ONCE];
        find_spans(box, top, edges, count, lefts, rights);
        const int32_t rows = MIN(box.bottom + 1 - top, ROWS_AT_ONCE);
        for (int32_t column = box.left / WORD_BITS; column <= box.right / WORD_BITS; column++) {
            uint64_t *words = mask->words + (size_t)column * mask->height + top;
            for (int32_t row = 0; row < rows; row++) {
                words[row] |= span_bits(lefts[row], rights[row], column);
            }
        }
    }
}

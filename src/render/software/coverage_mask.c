#include "render/software/coverage_mask.h"

#include <math.h>

enum { WORD_BITS = 32 };

void coverage_mask_reset(CoverageMask *mask, Rect region) {
    mask->top = region.y;
    mask->height = (uint32_t)region.height;
    // Rows are read LANES at a time, also past a column's end, and a box may start past the last.
    const size_t count =
        ((size_t)(region.x + region.width) / WORD_BITS + 2) * mask->height + 2 * LANES;
    if (count > mask->capacity) {
        mask->words = g_renew(uint32_t, mask->words, count);
        mask->capacity = count;
    }
    memset(mask->words, 0, count * sizeof(uint32_t));
}

void coverage_mask_destroy(CoverageMask *mask) {
    g_free(mask->words);
    *mask = (CoverageMask){0};
}

// The word that holds the pixel. One word on is below, and `height` words on is to the right.
static INLINED uint32_t *word_at(const CoverageMask *mask, int32_t x, int32_t y) {
    return mask->words + (size_t)((uint32_t)x / WORD_BITS) * mask->height + (y - mask->top);
}

// Boxes are worked through in strips narrower than a word, so that no shift is by a whole word.
// Bit 0 of a strip is its leftmost pixel, wherever that lies in the mask's words.
enum { STRIP = WORD_BITS - 1 };

static INLINED uint32_t bits_below(int32_t count) {
    return (1U << count) - 1;
}

static INLINED uint32_t read_strip(const uint32_t *word, size_t height, int32_t left) {
    const int32_t shift = left & (WORD_BITS - 1);
    return word[0] >> shift | word[height] << 1 << (WORD_BITS - 1 - shift);
}

// The bits of the pixels from `low` to `high`, both counted from a strip's first.
static INLINED uint32_t span_bits(float low, float high, int32_t width) {
    const float most = (float)width;
    const int32_t first = width - (int32_t)MIN(MAX(most - low, 0), most);
    const int32_t end = (int32_t)MIN(MAX(high + 1, 0), most);
    return bits_below(end) & ~bits_below(first);
}

WIDE_FUNCTION(bool, covers, (const CoverageMask *mask, PixelBox box), (mask, box)) {
    uint32_t open = 0;
    for (int32_t left = box.left; left <= box.right && !open; left += STRIP) {
        const uint32_t wanted = bits_below(MIN(box.right + 1 - left, STRIP));
        for (int32_t top = box.top; top <= box.bottom && !open; top += 2 * LANES) {
            const uint32_t *words = word_at(mask, left, top);
#pragma omp simd reduction(| : open)
            for (int32_t row = 0; row < 2 * LANES; row++) {
                open |= ~read_strip(words + row, mask->height, left) & wanted &
                        -(uint32_t)(top + row <= box.bottom);
            }
        }
    }
    return !open;
}

bool coverage_mask_covers(const CoverageMask *mask, PixelBox box) {
    return covers(mask, box);
}

// An edge in each lane. In row y an edge lets pass the pixels from slope y + low to slope y + high,
// one of which is endless. Rows and pixels are counted from the box's first.
typedef struct Edges {
    float slope[LANES], low[LANES], high[LANES];
} Edges;

// Each edge lets pass the side that `inside` is on, and `growth` more.
static INLINED void find_edges(const Points *from, const Points *to, const Points *inside,
                               PixelBox box, float growth, Edges *edges) {
    const float first_x = (float)box.left + 0.5F;
    const float first_y = (float)box.top + 0.5F;
    FOR_EACH_LANE (i) {
        const float dx = to->x[i] - from->x[i];
        const float dy = to->y[i] - from->y[i];
        const float inwards =
            copysignf(1, dy * (inside->x[i] - from->x[i]) - dx * (inside->y[i] - from->y[i]));
        // A pixel passes where a x + b y + c >= 0. A level edge counts as a very shallow one, and
        // one of no length passes all if grown and nothing if shrunk.
        const float a = inwards * copysignf(fabsf(dy) + 1e-12F, dy);
        const float b = inwards * -dx;
        const float c = a * (first_x - from->x[i]) + b * (first_y - from->y[i]) +
                        growth * (fabsf(a) + fabsf(b) + 1e-4F);
        const float scale = -1 / a;
        edges->slope[i] = b * scale;
        edges->low[i] = a > 0 ? c * scale : -INFINITY;
        edges->high[i] = a > 0 ? INFINITY : c * scale;
    }
}

static INLINED uint32_t lanes_not_zero(const uint32_t values[LANES]) {
    uint32_t lanes = 0;
#pragma omp simd reduction(| : lanes)
    for (int32_t i = 0; i < LANES; i++) {
        lanes |= (uint32_t)(values[i] != 0) << i;
    }
    return lanes;
}

WIDE_FUNCTION(uint32_t, shows,
              (const CoverageMask *mask, PixelBox box, const Points corners[3], uint32_t lanes,
               float margin),
              (mask, box, corners, lanes, margin)) {
    Edges edges[3];
    for (size_t i = 0; i < 3; i++) {
        find_edges(&corners[i], &corners[(i + 1) % 3], &corners[(i + 2) % 3], box, margin,
                   &edges[i]);
    }
    uint32_t seen[LANES] = {0};
    for (int32_t left = box.left; left <= box.right; left += STRIP) {
        const int32_t width = MIN(box.right + 1 - left, STRIP);
        const float x = (float)(left - box.left);
        const uint32_t *words = word_at(mask, left, box.top);
        for (int32_t row = 0; row <= box.bottom - box.top; row++) {
            const uint32_t open = ~read_strip(words + row, mask->height, left);
            const float y = (float)row;
            FOR_EACH_LANE (i) {
                const float at[] = {edges[0].slope[i] * y, edges[1].slope[i] * y,
                                    edges[2].slope[i] * y};
                const float low = MAX(MAX(at[0] + edges[0].low[i], at[1] + edges[1].low[i]),
                                      at[2] + edges[2].low[i]);
                const float high = MIN(MIN(at[0] + edges[0].high[i], at[1] + edges[1].high[i]),
                                       at[2] + edges[2].high[i]);
                seen[i] |= span_bits(low - x, high - x, width) & open;
            }
        }
    }
    return lanes_not_zero(seen) & lanes;
}

uint32_t coverage_mask_shows(const CoverageMask *mask, PixelBox box, const Points corners[3],
                             uint32_t lanes, float margin) {
    return shows(mask, box, corners, lanes, margin);
}

WIDE_FUNCTION(void, fill,
              (CoverageMask * mask, PixelBox box, const Points ends[2], size_t count,
               const float inside[2], float margin),
              (mask, box, ends, count, inside, margin)) {
    Points insides;
    FOR_EACH_LANE (i) {
        insides.x[i] = inside[0];
        insides.y[i] = inside[1];
    }
    Edges edges;
    find_edges(&ends[0], &ends[1], &insides, box, -margin, &edges);
    for (int32_t top = 0; top <= box.bottom - box.top; top += LANES) {
        // From here on a lane is a row.
        float low[LANES];
        float high[LANES];
        FOR_EACH_LANE (row) {
            low[row] = 0;
            high[row] = top + row <= box.bottom - box.top ? INFINITY : -INFINITY;
        }
        for (size_t i = 0; i < count; i++) {
            FOR_EACH_LANE (row) {
                const float at = edges.slope[i] * (float)(top + row);
                low[row] = MAX(low[row], at + edges.low[i]);
                high[row] = MIN(high[row], at + edges.high[i]);
            }
        }
        for (int32_t left = box.left; left <= box.right; left += STRIP) {
            const int32_t width = MIN(box.right + 1 - left, STRIP);
            const int32_t shift = left & (WORD_BITS - 1);
            const float x = (float)(left - box.left);
            uint32_t *words = word_at(mask, left, box.top + top);
            uint32_t *next_words = words + mask->height;
            uint32_t bits[LANES];
            FOR_EACH_LANE (row) {
                bits[row] = span_bits(low[row] - x, high[row] - x, width);
                words[row] |= bits[row] << shift;
            }
            FOR_EACH_LANE (row) {
                next_words[row] |= bits[row] >> 1 >> (WORD_BITS - 1 - shift);
            }
        }
    }
}

void coverage_mask_fill(CoverageMask *mask, PixelBox box, const Points ends[2], size_t count,
                        const float inside[2], float margin) {
    fill(mask, box, ends, count, inside, margin);
}

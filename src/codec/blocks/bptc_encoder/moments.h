// The statistics of a set of texels: enough to tell how well a line fits them, and which line.
#pragma once

#include "codec/blocks/block.h"
#include "codec/blocks/bptc_encoder/lanes.h"

enum { MOST_CHANNELS = 4, MOST_SUBSETS = 3 };

// Always constants, so that each use compiles to code of its own.
typedef struct FitSize {
    uint32_t subsets, channels;
} FitSize;

// One block in each lane.
typedef struct LaneTexels {
    Floats at[BLOCK_TEXELS][MOST_CHANNELS];
} LaneTexels;

// A symmetric matrix, of which only the entries with row >= column are kept.
typedef struct Symmetric {
    Floats entries[MOST_CHANNELS * (MOST_CHANNELS + 1) / 2];
} Symmetric;

static inline uint32_t entry_at(uint32_t row, uint32_t column) {
    return row >= column ? row * (row + 1) / 2 + column : column * (column + 1) / 2 + row;
}

static inline uint32_t entry_count(uint32_t channels) {
    return channels * (channels + 1) / 2;
}

// Sums over texels. They are measured from the block's first texel, which keeps them small enough
// for a float.
typedef struct Moments {
    Floats sums[MOST_CHANNELS];
    Symmetric products;
} Moments;

LANE_INLINE void moments_clear(Moments *moments, uint32_t channels) {
    for (uint32_t c = 0; c < channels; c++) {
        moments->sums[c] = splat(0);
    }
    for (uint32_t i = 0; i < entry_count(channels); i++) {
        moments->products.entries[i] = splat(0);
    }
}

// Zero in the lanes where the texel does not count.
LANE_INLINE void moments_of_texel(Moments *moments, const LaneTexels *texels, uint32_t texel,
                                  Flags counts, uint32_t channels) {
    for (uint32_t row = 0; row < channels; row++) {
        moments->sums[row] = only_if(counts, texels->at[texel][row] - texels->at[0][row]);
        for (uint32_t column = 0; column <= row; column++) {
            moments->products.entries[entry_at(row, column)] =
                moments->sums[row] * moments->sums[column];
        }
    }
}

LANE_INLINE void moments_add(Moments *sum, const Moments *a, const Moments *b, uint32_t channels) {
    for (uint32_t c = 0; c < channels; c++) {
        sum->sums[c] = a->sums[c] + b->sums[c];
    }
    for (uint32_t i = 0; i < entry_count(channels); i++) {
        sum->products.entries[i] = a->products.entries[i] + b->products.entries[i];
    }
}

LANE_INLINE void moments_subtract(Moments *rest, const Moments *a, const Moments *b,
                                  uint32_t channels) {
    for (uint32_t c = 0; c < channels; c++) {
        rest->sums[c] = a->sums[c] - b->sums[c];
    }
    for (uint32_t i = 0; i < entry_count(channels); i++) {
        rest->products.entries[i] = a->products.entries[i] - b->products.entries[i];
    }
}

// Of the texels whose flag is set, or of all where `members` is NULL.
LANE_INLINE void moments_of(Moments *moments, const LaneTexels *texels, const Flags *members,
                            uint32_t channels) {
    moments_clear(moments, channels);
    for (uint32_t i = 1; i < BLOCK_TEXELS; i++) {
        Moments one;
        moments_of_texel(&one, texels, i, members ? members[i] : ~(Flags){0}, channels);
        moments_add(moments, moments, &one, channels);
    }
}

// The covariance times the count.
LANE_INLINE void scatter_of(Symmetric *scatter, const Moments *moments, Floats inverse_count,
                            uint32_t channels) {
    for (uint32_t row = 0; row < channels; row++) {
        const Floats mean = moments->sums[row] * inverse_count;
        for (uint32_t column = 0; column <= row; column++) {
            const uint32_t i = entry_at(row, column);
            scatter->entries[i] = moments->products.entries[i] - mean * moments->sums[column];
        }
    }
}

// Summed squared distances from the mean: along the best line, and across it.
typedef struct Spread {
    Floats along, across;
} Spread;

// `along` is the largest eigenvalue. The eigenvalues add up to the trace, and their squares to
// those of the entries. That gives it exactly for texels in a plane, and closely for most others.
LANE_INLINE Spread spread_of(const Symmetric *scatter, uint32_t channels) {
    const Floats *entries = scatter->entries;
    Floats trace = entries[0], diagonal = entries[0] * entries[0], beside = entries[1] * entries[1];
    for (uint32_t row = 1; row < channels; row++) {
        trace += entries[entry_at(row, row)];
        diagonal += entries[entry_at(row, row)] * entries[entry_at(row, row)];
        for (uint32_t column = 0; row > 1 && column < row; column++) {
            beside += entries[entry_at(row, column)] * entries[entry_at(row, column)];
        }
    }
    const Floats half = 0.5F * trace;
    const Floats gap = square_root(greater(0.5F * diagonal + beside - half * half, splat(0)));
    return (Spread){.along = half + gap, .across = half - gap};
}

// The best line's direction, of length 1 or 0, by power iteration from the widest channel.
LANE_INLINE void principal_axis(const Symmetric *scatter, uint32_t channels, Floats *axis) {
    Floats widest = splat(-HUGE_ERROR);
    for (uint32_t row = 0; row < channels; row++) {
        const Flags is_wider = scatter->entries[entry_at(row, row)] > widest;
        widest = greater(scatter->entries[entry_at(row, row)], widest);
        for (uint32_t c = 0; c < channels; c++) {
            const Floats entry = scatter->entries[entry_at(row, c)];
            axis[c] = row == 0 ? entry : either(is_wider, entry, axis[c]);
        }
    }
    const Floats shrink = 1 / greater(widest, splat(0.25F)); // or the powers would overflow
    for (uint32_t step = 0; step < 2; step++) {
        Floats last[MOST_CHANNELS];
        for (uint32_t c = 0; c < channels; c++) {
            last[c] = axis[c] * shrink;
        }
        for (uint32_t row = 0; row < channels; row++) {
            axis[row] = scatter->entries[entry_at(row, 0)] * last[0];
            for (uint32_t c = 1; c < channels; c++) {
                axis[row] += scatter->entries[entry_at(row, c)] * last[c];
            }
        }
    }
    Floats square = splat(1e-6F);
    for (uint32_t c = 0; c < channels; c++) {
        square += axis[c] * axis[c];
    }
    const Floats scale = 1 / square_root(square);
    for (uint32_t c = 0; c < channels; c++) {
        axis[c] *= scale;
    }
}

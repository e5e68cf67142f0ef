// Predicts the error of every partition from its subsets' moments, and keeps the best few.
#pragma once

#include "codec/blocks/bptc.h"
#include "codec/blocks/bptc_encoder/moments.h"

// A variant is a partition or a rotation.
enum { MOST_VARIANTS = 64, ROW_PATTERNS = 1 << BLOCK_SIDE };

// A mode's error is all of the spread across its lines, a share of that along them, which its
// indices miss, and a constant for the rounding of its endpoints.
typedef struct ErrorModel {
    float along_share, rounding;
} ErrorModel;

// The least `ranks` predicted errors, in rising order. The low bits of each hold its variant, so
// that sorting needs only `lesser` and `greater`.
LANE_INLINE void rank_variants(const Spread *spreads, uint32_t count, ErrorModel model,
                               uint32_t ranks, Floats *guesses) {
    Floats unranked[MOST_VARIANTS];
    for (uint32_t i = 0; i < count; i++) {
        const Floats error = greater(spreads[i].across, splat(0)) +
                             spreads[i].along * model.along_share + model.rounding;
        unranked[i] = (Floats)(((Ints)error & -MOST_VARIANTS) | (int32_t)i);
    }
    for (uint32_t rank = 0; rank < ranks; rank++) {
        Floats least = splat(HUGE_ERROR);
        for (uint32_t i = 0; i < count; i++) {
            const Floats guess = unranked[i];
            unranked[i] = greater(least, guess);
            least = lesser(least, guess);
        }
        guesses[rank] = least;
    }
}

static inline int32_t variant_of(float guess) {
    int32_t bits;
    memcpy(&bits, &guess, sizeof bits);
    return bits & (MOST_VARIANTS - 1);
}

// The moments of every choice of texels from each row. Any subset is then a sum of four.
typedef struct RowMoments {
    Moments of[BLOCK_SIDE][ROW_PATTERNS];
} RowMoments;

LANE_INLINE void sum_rows(RowMoments *rows, const LaneTexels *texels, uint32_t channels) {
    for (uint32_t y = 0; y < BLOCK_SIDE; y++) {
        Moments *row = rows->of[y];
        moments_clear(&row[0], channels);
        for (uint32_t x = 0; x < BLOCK_SIDE; x++) {
            Moments one;
            moments_of_texel(&one, texels, BLOCK_SIDE * y + x, ~(Flags){0}, channels);
            for (uint32_t left = 0; left < 1U << x; left++) {
                moments_add(&row[1U << x | left], &row[left], &one, channels);
            }
        }
    }
}

// `members` has two bits for each texel, of which the low one counts. Returns how many are set.
LANE_INLINE uint32_t sum_subset(Moments *moments, const RowMoments *rows, uint32_t members,
                                uint32_t channels) {
    const uint32_t ones = members & 0x55555555;
    const uint32_t pairs = (ones | ones >> 1) & 0x33333333, patterns = pairs | pairs >> 2;
    moments_add(moments, &rows->of[0][patterns & 15], &rows->of[1][patterns >> 8 & 15], channels);
    moments_add(moments, moments, &rows->of[2][patterns >> 16 & 15], channels);
    moments_add(moments, moments, &rows->of[3][patterns >> 24 & 15], channels);
    return (uint32_t)__builtin_popcount(ones);
}

LANE_INLINE Spread subset_spread(const Moments *moments, uint32_t count, uint32_t channels) {
    Symmetric scatter;
    scatter_of(&scatter, moments, splat(1 / (float)count), channels);
    return spread_of(&scatter, channels);
}

// For each of the first `count` partitions, summed over its subsets.
LANE_INLINE void partition_spreads(const LaneTexels *texels, FitSize size, uint32_t count,
                                   Spread *spreads) {
    RowMoments rows;
    sum_rows(&rows, texels, size.channels);
    Moments whole;
    sum_subset(&whole, &rows, UINT32_MAX, size.channels);
    for (uint32_t number = 0; number < count; number++) {
        const uint32_t members = bptc_subsets(size.subsets, number);
        Moments part, rest;
        uint32_t rest_count = BLOCK_TEXELS;
        Spread parts[MOST_SUBSETS];
        for (uint32_t s = 1; s < size.subsets; s++) {
            const uint32_t part_count = sum_subset(&part, &rows, members >> (s - 1), size.channels);
            parts[s] = subset_spread(&part, part_count, size.channels);
            moments_subtract(&rest, s == 1 ? &whole : &rest, &part, size.channels);
            rest_count -= part_count;
        }
        Spread sum = subset_spread(&rest, rest_count, size.channels);
        for (uint32_t s = 1; s < size.subsets; s++) {
            sum = (Spread){sum.along + parts[s].along, sum.across + parts[s].across};
        }
        spreads[number] = sum;
    }
}

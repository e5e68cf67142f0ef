// Chooses each block's BC6H partition: it fits one subset, and then the partitions into two that
// promise the least error.
#pragma once

#include "codec/blocks/bptc_encoder/bc6h_fit.h"
#include "codec/blocks/bptc_encoder/bc6h_pack.h"
#include "codec/blocks/bptc_encoder/ranking.h"

enum { BC6H_PARTITIONS = 1 << BC6H_PARTITION_BITS };

typedef struct Bc6hPlan {
    Persistence whole, split;
    uint32_t ranks;     // how many partitions get `split`
    Persistence polish; // for the best of them
} Bc6hPlan;

// The best effort does all that the fast one does, so no block comes out worse.
static const Bc6hPlan BC6H_PLANS[] = {
    [EFFORT_FAST] = {.whole = {.starts = 3}, .split = {.starts = 2}, .ranks = 3},
    [EFFORT_BEST] = {.whole = {.starts = 12},
                     .split = {.starts = 3},
                     .ranks = 6,
                     .polish = {.starts = 12, .refits = 1, .tries_both = true}},
};

static const ErrorModel BC6H_ERROR_MODEL = {.along_share = 0.008F, .rounding = 1};

// The bits of the nearest half float.
LANE_INLINE Floats half_bits(Floats values) {
    const Floats in_range = clamped(values, 0, 65504);
    const Ints bits = (Ints)in_range - ((127 - 15) << 23);       // to an exponent with a bias of 15
    const Ints normal = (bits + 0xFFF + (bits >> 13 & 1)) >> 13; // ties go to the even one
    return either(in_range < 0x1p-14F, rounded(in_range * 0x1p24F), to_floats(normal));
}

// Lanes past `count` repeat the last block.
LANE_INLINE void load_halves(LaneTexels *texels, const BlockTexels *blocks, size_t count) {
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        for (uint32_t c = 0; c < 3; c++) {
            Floats values = {0};
            for (size_t lane = 0; lane < LANE_COUNT; lane++) {
                values[lane] = blocks[MIN(lane, count - 1)].f32[i][c];
            }
            texels->at[i][c] = units_of_half(half_bits(values));
        }
    }
}

LANE_FUNCTION void fit_split(const LaneTexels *texels, const Ints *partitions,
                             Persistence persistence, Bc6hFit *best) {
    bc6h_fit(texels, (FitSize){2, 3}, *partitions, persistence, best);
}

LANE_FUNCTION void search_partitions(const Bc6hPlan *plan, const LaneTexels *texels,
                                     Bc6hFit *best) {
    Spread spreads[BC6H_PARTITIONS];
    Floats guesses[BC6H_PARTITIONS];
    partition_spreads(texels, (FitSize){2, 3}, BC6H_PARTITIONS, spreads);
    rank_variants(spreads, BC6H_PARTITIONS, BC6H_ERROR_MODEL, plan->ranks, guesses);
    Bc6hFit split = {.error = splat(HUGE_ERROR)};
    for (uint32_t rank = 0; rank < plan->ranks; rank++) {
        Ints partitions = {0};
        for (uint32_t lane = 0; lane < LANE_COUNT; lane++) {
            partitions[lane] = variant_of(guesses[rank][lane]);
        }
        fit_split(texels, &partitions, plan->split, &split);
    }
    if (plan->polish.starts > 0) {
        fit_split(texels, &split.partition, plan->polish, &split);
    }
    keep_if_better((FitSize){2, 3}, &split, best);
}

LANE_INLINE void pack_lane(const Bc6hFit *fit, uint32_t lane, uint8_t *block) {
    Bc6hFields fields = {.mode = (uint32_t)fit->mode[lane],
                         .partition = (uint32_t)fit->partition[lane],
                         .indices = nibbles_in_lane(&fit->indices, lane)};
    for (uint32_t i = 0; i < COMPONENT_COUNT; i++) {
        fields.codes[i] = (uint32_t)fit->codes.ends[i / 3 % 2][i % 3][i / 6][lane];
    }
    bc6h_pack(&fields, block);
}

LANE_FUNCTION void bc6h_encode_run(const BlockTexels *texels, size_t count, Effort effort,
                                   uint8_t *blocks) {
    const Bc6hPlan *plan = &BC6H_PLANS[effort];
    for (size_t first = 0; first < count; first += LANE_COUNT) {
        LaneTexels halves;
        load_halves(&halves, texels + first, count - first);
        Bc6hFit best = {.error = splat(HUGE_ERROR)};
        bc6h_fit(&halves, (FitSize){1, 3}, (Ints){0}, plan->whole, &best);
        bool is_exact = true;
        for (uint32_t lane = 0; lane < LANE_COUNT; lane++) {
            is_exact &= best.error[lane] == 0;
        }
        if (!is_exact) {
            search_partitions(plan, &halves, &best);
        }
        for (uint32_t lane = 0; lane < MIN(count - first, LANE_COUNT); lane++) {
            pack_lane(&best, lane, blocks + (first + lane) * BPTC_BLOCK_BYTES);
        }
    }
}

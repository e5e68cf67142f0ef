// Predicts the errors of a stage's BC7 modes, with no fitting.
#pragma once

#include "codec/blocks/bc7_modes.h"
#include "codec/blocks/bptc_encoder/bc7_plan.h"
#include "codec/blocks/bptc_encoder/ranking.h"

enum { ROTATIONS = 4 };

// For each of a stage's choices, its best variants: see rank_variants.
typedef struct Bc7Guesses {
    Floats of[MOST_STAGE_CHOICES][MOST_RANKS];
} Bc7Guesses;

LANE_INLINE void rank_choice(const Bc7Plan *plan, Bc7Choice choice, const Spread *spreads,
                             Floats *guesses) {
    const Bc7Mode *mode = &BC7_MODES[MODE_NUMBERS[choice]];
    const uint32_t bits = choice == MODE_4_FINE_COLOR ? mode->second_index_bits : mode->index_bits;
    // The fewer texels a line has, the better its ends can suit them.
    const ErrorModel model = {.along_share = INDEX_MISSES[bits] / (float)mode->subsets,
                              .rounding = ROUNDING_ERRORS[choice]};
    rank_variants(spreads, 1U << (mode->partition_bits + mode->rotation_bits), model,
                  plan->ranks[choice], guesses);
}

LANE_INLINE Spread spread_without(const Symmetric *scatter, uint32_t channel) {
    Symmetric rest;
    for (uint32_t row = 0; row < 3; row++) {
        for (uint32_t column = 0; column <= row; column++) {
            rest.entries[entry_at(row, column)] =
                scatter->entries[entry_at(row + (row >= channel), column + (column >= channel))];
        }
    }
    return spread_of(&rest, 3);
}

LANE_INLINE void predict_one_subset(const Bc7Plan *plan, const LaneTexels *texels,
                                    Bc7Guesses *guesses) {
    Moments moments;
    Symmetric scatter;
    moments_of(&moments, texels, NULL, 4);
    scatter_of(&scatter, &moments, splat(1.0F / BLOCK_TEXELS), 4);
    const Spread whole = spread_of(&scatter, 4);
    rank_choice(plan, MODE_6, &whole, guesses->of[MODE_6]);

    // A channel with indices of its own loses only what those miss.
    Spread coarse[ROTATIONS], fine[ROTATIONS];
    for (uint32_t rotation = 0; rotation < ROTATIONS; rotation++) {
        const uint32_t apart = (rotation + 3) % 4;
        const Floats own = scatter.entries[entry_at(apart, apart)];
        coarse[rotation] = fine[rotation] = spread_without(&scatter, apart);
        coarse[rotation].across += own * INDEX_MISSES[2];
        fine[rotation].across += own * INDEX_MISSES[3];
    }
    rank_choice(plan, MODE_5, coarse, guesses->of[MODE_5]);
    rank_choice(plan, MODE_4_FINE_ALPHA, fine, guesses->of[MODE_4_FINE_ALPHA]);
    rank_choice(plan, MODE_4_FINE_COLOR, coarse, guesses->of[MODE_4_FINE_COLOR]);
}

LANE_FUNCTION void bc7_predict(const Bc7Plan *plan, const Bc7Stage *stage, const LaneTexels *texels,
                               Bc7Guesses *guesses) {
    if (stage->size.subsets == 1) {
        predict_one_subset(plan, texels, guesses);
        return;
    }
    Spread spreads[MOST_VARIANTS];
    if (stage->size.subsets == 3) {
        partition_spreads(texels, (FitSize){3, 3}, MOST_VARIANTS, spreads);
    } else if (stage->size.channels == 3) {
        partition_spreads(texels, (FitSize){2, 3}, MOST_VARIANTS, spreads);
    } else {
        partition_spreads(texels, (FitSize){2, 4}, MOST_VARIANTS, spreads);
    }
    for (uint32_t i = 0; i < stage->choices; i++) {
        rank_choice(plan, stage->first + i, spreads, guesses->of[i]);
    }
}

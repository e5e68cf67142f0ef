// Encodes blocks in one BC7 mode, a lane each, and measures the error.
#pragma once

#include "codec/blocks/bptc_encoder/bc7_fit.h"
#include "codec/blocks/bptc_encoder/bc7_pack.h"

enum { ALPHA_CHANNEL = 3 };

typedef struct Bc7Trials {
    const BlockTexels *blocks[LANE_COUNT];
    Ints variants; // partitions or rotations
    uint8_t mode;
    bool swaps_indices;
    Persistence persistence;
} Bc7Trials;

typedef struct Bc7Results {
    Floats error;
    Words ends[MOST_SUBSETS][2];
    Nibbles indices[2];
} Bc7Results;

// Returns where alpha is 0 or 255 throughout.
LANE_INLINE Flags load_bytes(LaneTexels *texels, const BlockTexels *const blocks[LANE_COUNT]) {
    Words any = {0}, all = ~any;
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        Words packed;
        for (uint32_t lane = 0; lane < LANE_COUNT; lane++) {
            packed[lane] = block_le32(blocks[lane]->u8[i]);
        }
        any |= packed;
        all &= packed;
        for (uint32_t c = 0; c < MOST_CHANNELS; c++) {
            texels->at[i][c] = to_floats((Ints)(packed >> 8 * c & UINT8_MAX));
        }
    }
    return (any >> 24 == 0) | (all >> 24 == UINT8_MAX);
}

// Adds the fit's channels to the results, from `first_channel` on.
LANE_INLINE void note_fit(const Bc7Fit *fit, FitSize size, uint32_t first_channel,
                          Bc7Results *results) {
    for (uint32_t s = 0; s < size.subsets; s++) {
        results->error += fit->errors[s];
        for (uint32_t i = 0; i < 2 * size.channels; i++) {
            results->ends[s][i % 2] |= (Words)truncated(fit->lines.ends[i % 2][i / 2][s])
                                       << 8 * (first_channel + i / 2);
        }
    }
    results->indices[first_channel > 0] = nibbles_of(&fit->indices);
}

// The modes with one index for each texel.
LANE_INLINE void try_joint(const Bc7Trials *trials, FitSize size, Bc7Results *results) {
    const Bc7Mode *mode = &BC7_MODES[trials->mode];
    LaneTexels texels;
    const Flags is_alpha_pinned = load_bytes(&texels, trials->blocks);
    const EndFormat format = {.bits = mode->color_bits + (mode->low_bit == LOW_BIT_NONE ? 0U : 1U),
                              .low_bit = mode->low_bit,
                              .is_pinned[ALPHA_CHANNEL] = is_alpha_pinned};
    FitTask task;
    fit_task_init(&task, size, &texels, trials->variants, mode->index_bits);
    Bc7Fit fit;
    fit_subsets(&task, size, &format, trials->persistence, &fit);
    note_fit(&fit, size, 0, results);
}

// Modes 4 and 5, where alpha, or the channel that it is swapped with, has indices of its own.
LANE_INLINE void try_separate(const Bc7Trials *trials, Bc7Results *results) {
    const Bc7Mode *mode = &BC7_MODES[trials->mode];
    LaneTexels colors, alphas;
    const Flags is_alpha_pinned = load_bytes(&colors, trials->blocks);
    EndFormat color_format = {.bits = mode->color_bits};
    const EndFormat alpha_format = {.bits = mode->alpha_bits,
                                    .is_pinned[0] = is_alpha_pinned & (trials->variants == 0)};
    Flags is_swapped[3];
    for (int32_t c = 0; c < 3; c++) {
        is_swapped[c] = trials->variants == c + 1;
        color_format.is_pinned[c] = is_alpha_pinned & is_swapped[c];
    }
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        Floats *texel = colors.at[i], apart = texel[ALPHA_CHANNEL];
        for (uint32_t c = 0; c < 3; c++) {
            apart = either(is_swapped[c], texel[c], apart);
            texel[c] = either(is_swapped[c], texel[ALPHA_CHANNEL], texel[c]);
        }
        alphas.at[i][0] = apart;
    }
    const uint32_t index_bits[2] = {mode->index_bits, mode->second_index_bits};
    const bool swaps = trials->swaps_indices;
    const FitSize color_size = {1, 3}, alpha_size = {1, 1};
    FitTask task;
    Bc7Fit fit;
    fit_task_init(&task, color_size, &colors, (Ints){0}, index_bits[swaps]);
    fit_subsets(&task, color_size, &color_format, trials->persistence, &fit);
    note_fit(&fit, color_size, 0, results);
    fit_task_init(&task, alpha_size, &alphas, (Ints){0}, index_bits[!swaps]);
    fit_subsets(&task, alpha_size, &alpha_format, trials->persistence, &fit);
    note_fit(&fit, alpha_size, ALPHA_CHANNEL, results);
}

// The error of a mode that has no alpha leaves alpha out.
LANE_FUNCTION void bc7_try(const Bc7Trials *trials, Bc7Results *results) {
    *results = (Bc7Results){0};
    switch (trials->mode) {
    case 0:
    case 2: try_joint(trials, (FitSize){3, 3}, results); break;
    case 1:
    case 3: try_joint(trials, (FitSize){2, 3}, results); break;
    case 6: try_joint(trials, (FitSize){1, 4}, results); break;
    case 7: try_joint(trials, (FitSize){2, 4}, results); break;
    default: try_separate(trials, results);
    }
}

LANE_INLINE void bc7_fields_in_lane(const Bc7Trials *trials, const Bc7Results *results,
                                    uint32_t lane, Bc7Fields *fields) {
    fields->mode = trials->mode;
    fields->swaps_indices = trials->swaps_indices;
    fields->variant = (uint8_t)trials->variants[lane];
    for (uint32_t i = 0; i < 2 * MOST_SUBSETS; i++) {
        fields->ends[i / 2][i % 2] = results->ends[i / 2][i % 2][lane];
    }
    for (uint32_t i = 0; i < 2; i++) {
        fields->indices[i] = nibbles_in_lane(&results->indices[i], lane);
    }
}

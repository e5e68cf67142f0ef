// Finds a BC7 block's endpoints and indices, once its mode and partition or rotation are given.
#pragma once

#include "codec/blocks/bc7_modes.h"
#include "codec/blocks/bptc_encoder/lines.h"

// How the ends of the channels that share indices are stored.
typedef struct EndFormat {
    uint32_t bits; // with the low bit
    LowBit low_bit;
    Flags is_pinned[MOST_CHANNELS]; // alpha that is 0 or 255 throughout, and must stay so
} EndFormat;

typedef struct Bc7Fit {
    Lines lines;
    Indices indices;
    Floats errors[MOST_SUBSETS];
} Bc7Fit;

// The byte that a decoder makes of the nearest even or odd code.
LANE_INLINE Floats nearest_byte(Floats value, uint32_t bits, uint32_t parity) {
    const float codes = (float)(1 << bits), odd = (float)parity;
    const Floats pair = rounded(value * ((codes - 1) / 510) - odd / 2);
    // Repeating a code's high bits is a product, rounded down.
    const float widening = 256 / codes + 256 / (codes * codes);
    return rounded(clamped(pair, 0, codes / 2 - 1) * (2 * widening) +
                   (odd * widening - 0.5F + 1.0F / 1024));
}

// Bit 0 of a cost's position says whether the first end is odd, and bit 1 the second.
LANE_INLINE void cheapest_parities(const Floats costs[4], Flags is_odd[2]) {
    is_odd[1] = lesser(costs[2], costs[3]) < lesser(costs[0], costs[1]);
    is_odd[0] = either_int(is_odd[1], costs[3] < costs[2], costs[1] < costs[0]);
}

// Each end lies between an even and an odd code. A mode with low bits must choose alike for all
// channels; one without chooses for each.
LANE_INLINE void round_line(const FitTask *task, FitSize size, const EndFormat *format,
                            uint32_t subset, const Stiffness *stiffness, Lines *lines) {
    Floats bytes[MOST_CHANNELS][2][2], costs[MOST_CHANNELS][4], totals[4] = {{0}};
    for (uint32_t c = 0; c < size.channels; c++) {
        Floats moves[2][2];
        for (uint32_t i = 0; i < 4; i++) {
            const Floats ideal = lines->ends[i / 2][c][subset];
            bytes[c][i / 2][i % 2] = nearest_byte(ideal, format->bits, i % 2);
            moves[i / 2][i % 2] = bytes[c][i / 2][i % 2] - ideal;
        }
        for (uint32_t i = 0; i < 4; i++) {
            costs[c][i] = cost_of_moves(stiffness, moves[0][i % 2], moves[1][i / 2]);
            totals[i] += costs[c][i];
        }
    }
    if (format->low_bit == LOW_BIT_PER_SUBSET) {
        totals[1] = totals[2] = splat(HUGE_ERROR);
    }
    Flags is_odd[2];
    cheapest_parities(totals, is_odd);
    // Only an odd code gives 255, and only an even one 0.
    for (uint32_t end = 0; size.channels == 4 && end < 2; end++) {
        is_odd[end] = either_int(format->is_pinned[3], task->texels->at[0][3] > 0, is_odd[end]);
    }
    for (uint32_t c = 0; c < size.channels; c++) {
        if (format->low_bit == LOW_BIT_NONE) {
            cheapest_parities(costs[c], is_odd);
        }
        for (uint32_t end = 0; end < 2; end++) {
            const Floats byte = either(is_odd[end], bytes[c][end][1], bytes[c][end][0]);
            lines->ends[end][c][subset] =
                either(format->is_pinned[c], task->texels->at[0][c], byte);
        }
    }
}

// From indices to the ends that suit them, and on to the indices that suit those.
LANE_INLINE void refit(const FitTask *task, FitSize size, const EndFormat *format,
                       const Indices *indices, bool tries_both, Bc7Fit *fit) {
    Stiffness stiffness[MOST_SUBSETS];
    solve_lines(task, size, indices, &fit->lines, stiffness);
    for (uint32_t s = 0; s < size.subsets; s++) {
        round_line(task, size, format, s, &stiffness[s], &fit->lines);
    }
    index_by_lines(task, size, &fit->lines, tries_both, &fit->indices, fit->errors);
}

// Subset by subset, since none depends on another.
LANE_INLINE void keep_better(const FitTask *task, FitSize size, const Bc7Fit *fit, Bc7Fit *best) {
    Floats is_better[MOST_SUBSETS];
    for (uint32_t s = 0; s < size.subsets; s++) {
        const Flags wins = fit->errors[s] < best->errors[s];
        is_better[s] = (Floats)wins;
        best->errors[s] = lesser(fit->errors[s], best->errors[s]);
        for (uint32_t i = 0; i < 2 * size.channels; i++) {
            Floats *end = &best->lines.ends[i % 2][i / 2][s];
            *end = either(wins, fit->lines.ends[i % 2][i / 2][s], *end);
        }
    }
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        best->indices.at[i] = either((Flags)for_texel(task, size, i, is_better), fit->indices.at[i],
                                     best->indices.at[i]);
    }
}

LANE_INLINE void fit_subsets(FitTask *task, FitSize size, const EndFormat *format,
                             Persistence persistence, Bc7Fit *best) {
    Floats places[BLOCK_TEXELS];
    find_places(task, size, places);
    for (int32_t i = 0; i < persistence.starts + persistence.refits; i++) {
        Bc7Fit fit;
        if (i < persistence.starts) {
            index_by_place(task, places, INSETS[i], &fit.indices);
        }
        refit(task, size, format, i < persistence.starts ? &fit.indices : &best->indices,
              persistence.tries_both, i == 0 ? best : &fit);
        if (i > 0) {
            keep_better(task, size, &fit, best);
        }
    }
}

// Finds a BC6H block's mode, endpoints and indices, once its partition is given. The format
// interpolates the bit patterns of half floats, so errors are measured in those.
#pragma once

#include "codec/blocks/bc6h_modes.h"
#include "codec/blocks/bptc_encoder/lines.h"

// A decoder interpolates 16-bit values, scales them by this and rounds down to get a half's bits.
static const float HALVES_PER_UNIT = 31.0F / 64;

// What the fit aims at: the middle of the values that give these bits.
LANE_INLINE Floats units_of_half(Floats bits) {
    return (bits + 63.0F / 128) / HALVES_PER_UNIT;
}

typedef struct Bc6hFit {
    Floats error;
    Ints mode, partition;
    Lines codes;
    Nibbles indices;
} Bc6hFit;

// The codes of endpoints with some number of bits. Each stands for the middle of its range, except
// the first and the last, which stand for the extremes.
typedef struct CodeScale {
    float step, offset, last;
} CodeScale;

static inline CodeScale code_scale(uint32_t bits) {
    const float step = (float)(1 << (16 - bits));
    return (CodeScale){
        .step = step, .offset = bits < 16 ? step / 2 : 0, .last = (float)((1 << bits) - 1)};
}

LANE_INLINE Floats nearest_code(CodeScale scale, Floats value, Floats least, Floats most) {
    return rounded(lesser(greater((value - scale.offset) * (1 / scale.step), least), most));
}

LANE_INLINE Floats code_value(CodeScale scale, Floats code) {
    const Floats value = only_if(code > 0, code * scale.step + scale.offset);
    return either(code == scale.last, splat(UINT16_MAX), value);
}

// The lines as one mode can store them.
typedef struct RoundedLines {
    Lines codes, values;
    Floats cost; // the error that this adds, if the indices stay
} RoundedLines;

LANE_INLINE void round_to_mode(const Bc6hMode *mode, FitSize size, const Lines *ideal,
                               const Stiffness *stiffness, const Floats *follow,
                               RoundedLines *out) {
    const CodeScale scale = code_scale(mode->endpoint_bits);
    out->cost = splat(0);
    for (uint32_t c = 0; c < size.channels; c++) {
        Floats least = splat(0), most = splat(scale.last);
        for (uint32_t s = 0; s < size.subsets; s++) {
            const Floats first = nearest_code(scale, ideal->ends[0][c][s], least, most);
            if (s == 0 && mode->delta_bits[c]) {
                const float reach = (float)(1 << (mode->delta_bits[c] - 1));
                least = greater(least, first - reach);
                most = lesser(most, first + (reach - 1));
            }
            out->codes.ends[0][c][s] = first;
            out->values.ends[0][c][s] = code_value(scale, first);
            const Floats a = out->values.ends[0][c][s] - ideal->ends[0][c][s];
            // The second end makes up for what it can of the first one's move.
            const Floats second =
                nearest_code(scale, ideal->ends[1][c][s] - a * follow[s], least, most);
            out->codes.ends[1][c][s] = second;
            out->values.ends[1][c][s] = code_value(scale, second);
            const Floats b = out->values.ends[1][c][s] - ideal->ends[1][c][s];
            out->cost += cost_of_moves(&stiffness[s], a, b);
        }
    }
}

LANE_INLINE void take_lines_if(Flags flags, FitSize size, const Lines *from, Lines *to) {
    for (uint32_t s = 0; s < size.subsets; s++) {
        for (uint32_t i = 0; i < 2 * size.channels; i++) {
            Floats *end = &to->ends[i % 2][i / 2][s];
            *end = either(flags, from->ends[i % 2][i / 2][s], *end);
        }
    }
}

// Modes trade the precision of the ends against how far they may lie apart. Returns the cheapest.
LANE_INLINE Ints round_to_best_mode(FitSize size, const Lines *ideal, const Stiffness *stiffness,
                                    RoundedLines *best) {
    Floats follow[MOST_SUBSETS];
    for (uint32_t s = 0; s < size.subsets; s++) {
        follow[s] = stiffness[s].both / (2 * stiffness[s].second);
    }
    Ints best_number = {0};
    *best = (RoundedLines){.cost = splat(HUGE_ERROR)};
    for (int32_t number = 0; number < (int32_t)G_N_ELEMENTS(BC6H_MODES); number++) {
        if (BC6H_MODES[number].subsets != size.subsets) {
            continue;
        }
        RoundedLines lines;
        round_to_mode(&BC6H_MODES[number], size, ideal, stiffness, follow, &lines);
        const Flags is_cheaper = lines.cost < best->cost;
        best->cost = lesser(lines.cost, best->cost);
        best_number = either_int(is_cheaper, (Ints){0} + number, best_number);
        take_lines_if(is_cheaper, size, &lines.codes, &best->codes);
        take_lines_if(is_cheaper, size, &lines.values, &best->values);
    }
    return best_number;
}

// Trading a line's ends afterwards could overflow a delta. So each line is turned beforehand, to
// put its anchor in the lower half of the indices, and `index_limits` keep it there.
LANE_INLINE void turn_lines(const FitTask *task, FitSize size, Indices *indices) {
    Floats anchors[MOST_SUBSETS] = {indices->at[0]};
    for (uint32_t i = 1; size.subsets == 2 && i < BLOCK_TEXELS; i++) {
        anchors[1] += only_if(task->index_limits[i] < task->last_index, indices->at[i]);
    }
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        const Flags is_high = for_texel(task, size, i, anchors) > task->last_index / 2;
        indices->at[i] = either(is_high, task->last_index - indices->at[i], indices->at[i]);
    }
}

LANE_INLINE void limit_anchors(const FitTask *task, FitSize size, Ints partitions,
                               Floats limits[BLOCK_TEXELS]) {
    Ints anchors = {0};
    for (uint32_t lane = 0; size.subsets == 2 && lane < LANE_COUNT; lane++) {
        anchors[lane] = bptc_partition(2, (uint32_t)partitions[lane]).anchors[1];
    }
    const Floats lower_half = splat((task->last_index - 1) / 2);
    limits[0] = lower_half;
    for (int32_t i = 1; i < BLOCK_TEXELS; i++) {
        limits[i] = either(anchors == i, lower_half, splat(task->last_index));
    }
}

LANE_INLINE void keep_if_better(FitSize size, const Bc6hFit *fit, Bc6hFit *best) {
    const Flags wins = fit->error < best->error;
    best->error = lesser(fit->error, best->error);
    best->mode = either_int(wins, fit->mode, best->mode);
    best->partition = either_int(wins, fit->partition, best->partition);
    take_lines_if(wins, size, &fit->codes, &best->codes);
    for (uint32_t i = 0; i < 2; i++) {
        best->indices.halves[i] =
            (Words)either_int(wins, (Ints)fit->indices.halves[i], (Ints)best->indices.halves[i]);
    }
}

// Changes `best` in the lanes where it finds less error.
LANE_INLINE void bc6h_fit(const LaneTexels *texels, FitSize size, Ints partitions,
                          Persistence persistence, Bc6hFit *best) {
    FitTask task;
    Floats limits[BLOCK_TEXELS], places[BLOCK_TEXELS];
    fit_task_init(&task, size, texels, partitions, bc6h_index_bits(size.subsets));
    limit_anchors(&task, size, partitions, limits);
    task.index_limits = limits;
    task.output_scale = HALVES_PER_UNIT;
    find_places(&task, size, places);
    for (uint32_t start = 0; start < persistence.starts; start++) {
        Indices indices;
        index_by_place(&task, places, INSETS[start], &indices);
        turn_lines(&task, size, &indices);
        for (uint32_t round = 0; round <= persistence.refits; round++) {
            Lines ideal;
            Stiffness stiffness[MOST_SUBSETS];
            solve_lines(&task, size, &indices, &ideal, stiffness);
            RoundedLines lines;
            Bc6hFit fit;
            fit.partition = partitions;
            fit.mode = round_to_best_mode(size, &ideal, stiffness, &lines);
            Floats errors[MOST_SUBSETS];
            index_by_lines(&task, size, &lines.values, persistence.tries_both, &indices, errors);
            fit.error = size.subsets == 2 ? errors[0] + errors[1] : errors[0];
            fit.codes = lines.codes;
            fit.indices = nibbles_of(&indices);
            keep_if_better(size, &fit, best);
        }
    }
}

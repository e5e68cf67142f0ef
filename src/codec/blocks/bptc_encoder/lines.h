// Fits a line to each subset of a block. Indices follow from the ends by projection, and the ends
// from the indices by least squares. How ends are stored is each format's own business.
#pragma once

#include "codec/blocks/bptc.h"
#include "codec/blocks/bptc_encoder/moments.h"

#include <stdbool.h>

typedef struct Subsets {
    Flags members[MOST_SUBSETS][BLOCK_TEXELS];
    Floats count[MOST_SUBSETS];
    Floats mean[MOST_SUBSETS][MOST_CHANNELS];
} Subsets;

typedef struct FitTask {
    Subsets subsets;
    const LaneTexels *texels;
    float last_index;
    float output_scale; // below 1 if a decoder's output is coarser than what it interpolates
    const Floats *index_limits; // for each texel, or NULL if all may have the last index
} FitTask;

typedef struct Lines {
    Floats ends[2][MOST_CHANNELS][MOST_SUBSETS];
} Lines;

typedef struct Indices {
    Floats at[BLOCK_TEXELS];
} Indices;

typedef struct Stiffness {
    Floats first, both, second;
} Stiffness;

// With the indices fixed, the error that it adds to move a channel's best ends by `a` and `b`.
LANE_INLINE Floats cost_of_moves(const Stiffness *stiffness, Floats a, Floats b) {
    return stiffness->first * a * a + stiffness->both * a * b + stiffness->second * b * b;
}

// The value of the subset that the texel is in.
LANE_INLINE Floats for_texel(const FitTask *task, FitSize size, uint32_t texel,
                             const Floats values[MOST_SUBSETS]) {
    Floats value = values[0];
    for (uint32_t s = 1; s < size.subsets; s++) {
        value = either(task->subsets.members[s][texel], values[s], value);
    }
    return value;
}

LANE_INLINE Floats if_member(const FitTask *task, FitSize size, uint32_t subset, uint32_t texel,
                             Floats value) {
    return size.subsets == 1 ? value : only_if(task->subsets.members[subset][texel], value);
}

LANE_INLINE void fit_task_init(FitTask *task, FitSize size, const LaneTexels *texels,
                               Ints partitions, uint32_t index_bits) {
    task->texels = texels;
    task->last_index = (float)((1 << index_bits) - 1);
    task->output_scale = 1;
    task->index_limits = NULL;
    task->subsets.count[0] = splat(BLOCK_TEXELS);
    if (size.subsets == 1) {
        return;
    }
    Words members = {0};
    for (uint32_t lane = 0; lane < LANE_COUNT; lane++) {
        members[lane] = bptc_subsets(size.subsets, (uint32_t)partitions[lane]);
    }
    for (uint32_t s = 0; s < size.subsets; s++) {
        Ints count = {0};
        Words rest = members;
        for (uint32_t i = 0; i < BLOCK_TEXELS; i++, rest >>= 2) {
            task->subsets.members[s][i] = (rest & 3) == s;
            count -= task->subsets.members[s][i];
        }
        task->subsets.count[s] = to_floats(count);
    }
}

// Notes each subset's mean too.
LANE_INLINE void find_axes(FitTask *task, FitSize size, Floats axes[MOST_CHANNELS][MOST_SUBSETS]) {
    Subsets *subsets = &task->subsets;
    for (uint32_t s = 0; s < size.subsets; s++) {
        Moments moments;
        moments_of(&moments, task->texels, size.subsets > 1 ? subsets->members[s] : NULL,
                   size.channels);
        const Floats inverse_count = 1 / subsets->count[s];
        Floats axis[MOST_CHANNELS] = {splat(1)};
        if (size.channels > 1) {
            Symmetric scatter;
            scatter_of(&scatter, &moments, inverse_count, size.channels);
            principal_axis(&scatter, size.channels, axis);
        }
        for (uint32_t c = 0; c < size.channels; c++) {
            subsets->mean[s][c] = task->texels->at[0][c] + moments.sums[c] * inverse_count;
            axes[c][s] = axis[c];
        }
    }
}

// Where each texel lies along its subset's principal axis, from 0 at one extreme to 1 at the other.
LANE_INLINE void find_places(FitTask *task, FitSize size, Floats places[BLOCK_TEXELS]) {
    Floats axes[MOST_CHANNELS][MOST_SUBSETS], centre[MOST_SUBSETS];
    Floats low[MOST_SUBSETS], high[MOST_SUBSETS], scale[MOST_SUBSETS];
    find_axes(task, size, axes);
    for (uint32_t s = 0; s < size.subsets; s++) {
        centre[s] = low[s] = high[s] = splat(0);
        for (uint32_t c = 0; c < size.channels; c++) {
            centre[s] -= axes[c][s] * task->subsets.mean[s][c];
        }
    }
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        Floats place = for_texel(task, size, i, centre);
        for (uint32_t c = 0; c < size.channels; c++) {
            place += task->texels->at[i][c] * for_texel(task, size, i, axes[c]);
        }
        places[i] = place;
        // Other subsets' texels count as 0, the mean, which lies between the extremes.
        for (uint32_t s = 0; s < size.subsets; s++) {
            low[s] = lesser(low[s], if_member(task, size, s, i, place));
            high[s] = greater(high[s], if_member(task, size, s, i, place));
        }
    }
    for (uint32_t s = 0; s < size.subsets; s++) {
        scale[s] = 1 / greater(high[s] - low[s], splat(0.5F));
    }
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        places[i] = (places[i] - for_texel(task, size, i, low)) * for_texel(task, size, i, scale);
    }
}

// How far inside the first and the last index the extreme texels start, in indices.
typedef struct Inset {
    float first, last;
} Inset;

// Least squares settles on the nearest minimum, so it pays to start from several.
static const Inset INSETS[] = {
    {-0.1F, -0.15F}, {0.35F, 0.35F}, {-0.35F, -0.35F}, {1, 0},        {0, 1},    {0.2F, -0.45F},
    {-0.45F, 0.2F},  {0.8F, 0.8F},   {2.1F, 0.1F},     {-0.2F, 1.8F}, {2.1F, 1}, {1, 2.7F},
};

// How hard a fit tries.
typedef struct Persistence {
    uint8_t starts;  // from that many of INSETS
    uint8_t refits;  // further rounds, each from the indices that the last ends gave
    bool tries_both; // see index_by_lines
} Persistence;

LANE_INLINE void index_by_place(const FitTask *task, const Floats places[BLOCK_TEXELS], Inset inset,
                                Indices *indices) {
    const float span = task->last_index - inset.first - inset.last;
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        indices->at[i] = clamped(rounded(places[i] * span + inset.first), 0, task->last_index);
    }
}

// The second end's share. The formats' tables of weights hold these very 64ths.
LANE_INLINE Floats weight_of(const FitTask *task, Floats index) {
    return rounded(index * (64 / task->last_index)) * (1.0F / 64);
}

// The ends with the least error for these indices.
LANE_INLINE void solve_lines(const FitTask *task, FitSize size, const Indices *indices,
                             Lines *lines, Stiffness stiffness[MOST_SUBSETS]) {
    Floats weights[BLOCK_TEXELS];
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        weights[i] = weight_of(task, indices->at[i]);
    }
    for (uint32_t s = 0; s < size.subsets; s++) {
        Floats sum = {0}, squares = {0}, products[MOST_CHANNELS] = {{0}};
        for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
            const Floats weight = if_member(task, size, s, i, weights[i]);
            sum += weight;
            squares += weight * weight;
            for (uint32_t c = 0; c < size.channels; c++) {
                products[c] += weight * task->texels->at[i][c];
            }
        }
        const Floats count = task->subsets.count[s], determinant = count * squares - sum * sum;
        // Where all share one index, both ends go to the mean. Rounding them as if the texels lay
        // about a third of the way along finds colours that no single end can hold.
        const Flags is_sloped = determinant > 0;
        const Floats scale = only_if(is_sloped, count / greater(determinant, splat(1e-6F)));
        const Floats mean_weight = sum / count;
        for (uint32_t c = 0; c < size.channels; c++) {
            const Floats mean = task->subsets.mean[s][c];
            const Floats slope = (products[c] - sum * mean) * scale;
            lines->ends[0][c][s] = mean - slope * mean_weight;
            lines->ends[1][c][s] = lines->ends[0][c][s] + slope;
        }
        sum = either(is_sloped, sum, count * (1.0F / 3));
        squares = either(is_sloped, squares, count * 0.12F);
        stiffness[s] = (Stiffness){count - 2 * sum + squares, 2 * (sum - squares), squares};
    }
}

// Lines in the form that the loops over texels need.
typedef struct LineSteps {
    Floats start[MOST_CHANNELS][MOST_SUBSETS], step[MOST_CHANNELS][MOST_SUBSETS];
    Floats indices_per_square[MOST_SUBSETS];
} LineSteps;

LANE_INLINE void steps_of(const FitTask *task, FitSize size, const Lines *lines, LineSteps *steps) {
    for (uint32_t s = 0; s < size.subsets; s++) {
        Floats square = splat(1e-3F);
        for (uint32_t c = 0; c < size.channels; c++) {
            steps->start[c][s] = lines->ends[0][c][s] + 1.0F / 256; // decoders round halves up
            steps->step[c][s] = lines->ends[1][c][s] - lines->ends[0][c][s];
            square += steps->step[c][s] * steps->step[c][s];
        }
        steps->indices_per_square[s] = task->last_index / square;
    }
}

// Against the whole numbers that a decoder gives.
LANE_INLINE Floats texel_error(const FitTask *task, FitSize size, uint32_t texel,
                               const Floats *start, const Floats *step, Floats index) {
    const Floats weight = weight_of(task, index);
    Floats error = {0};
    for (uint32_t c = 0; c < size.channels; c++) {
        Floats miss = rounded(start[c] + step[c] * weight) - task->texels->at[texel][c];
        if (task->output_scale < 1) {
            miss = rounded(miss * task->output_scale);
        }
        error = c == 0 ? miss * miss : error + miss * miss;
    }
    return error;
}

// Gives each texel the index nearest to its projection, or if `tries_both`, the better of those on
// either side. The two differ because weights are uneven and decoders round.
LANE_INLINE void index_by_lines(const FitTask *task, FitSize size, const Lines *lines,
                                bool tries_both, Indices *indices, Floats errors[MOST_SUBSETS]) {
    LineSteps steps;
    steps_of(task, size, lines, &steps);
    Floats places[BLOCK_TEXELS];
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        Floats dot = {0};
        for (uint32_t c = 0; c < size.channels; c++) {
            const Floats term =
                (task->texels->at[i][c] - for_texel(task, size, i, steps.start[c])) *
                for_texel(task, size, i, steps.step[c]);
            dot = c == 0 ? term : dot + term;
        }
        const Floats place = dot * for_texel(task, size, i, steps.indices_per_square);
        const Floats limit = task->index_limits ? task->index_limits[i] : splat(task->last_index);
        places[i] = tries_both ? rounded(lesser(greater(place - 0.5F, splat(0)), limit - 1))
                               : rounded(lesser(greater(place, splat(0)), limit));
    }
    Floats sums[MOST_SUBSETS] = {{0}};
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        Floats start[MOST_CHANNELS], step[MOST_CHANNELS], index = places[i];
        for (uint32_t c = 0; c < size.channels; c++) {
            start[c] = for_texel(task, size, i, steps.start[c]);
            step[c] = for_texel(task, size, i, steps.step[c]);
        }
        Floats error = texel_error(task, size, i, start, step, index);
        if (tries_both) {
            const Floats next = texel_error(task, size, i, start, step, index + 1);
            index += only_if(next < error, splat(1));
            error = lesser(next, error);
        }
        indices->at[i] = index;
        for (uint32_t s = 0; s < size.subsets; s++) {
            sums[s] += if_member(task, size, s, i, error);
        }
    }
    for (uint32_t s = 0; s < size.subsets; s++) {
        errors[s] = sums[s];
    }
}

// Four bits for each texel, in two halves.
typedef struct Nibbles {
    Words halves[2];
} Nibbles;

LANE_INLINE Nibbles nibbles_of(const Indices *indices) {
    Nibbles nibbles = {0};
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        nibbles.halves[i / 8] |= (Words)truncated(indices->at[i]) << 4 * (i % 8);
    }
    return nibbles;
}

LANE_INLINE uint64_t nibbles_in_lane(const Nibbles *nibbles, uint32_t lane) {
    return nibbles->halves[0][lane] | (uint64_t)nibbles->halves[1][lane] << 32;
}

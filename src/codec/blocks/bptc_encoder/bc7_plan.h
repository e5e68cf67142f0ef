// What the BC7 search may choose from, and how far each effort goes. The numbers were tuned for the
// most PSNR in a given time. Errors are sums of squares over a block.
#pragma once

#include "codec/blocks/bptc_encoder/lines.h"

// The modes in the order of the search. Mode 4 can give its finer indices to colour or to alpha.
typedef enum Bc7Choice {
    MODE_6,
    MODE_5,
    MODE_4_FINE_ALPHA,
    MODE_4_FINE_COLOR,
    MODE_1,
    MODE_3,
    MODE_7,
    MODE_0,
    MODE_2,
    BC7_CHOICE_COUNT
} Bc7Choice;

static const uint8_t MODE_NUMBERS[BC7_CHOICE_COUNT] = {6, 5, 4, 4, 1, 3, 7, 0, 2};

// The error to expect from rounding each choice's endpoints.
static const float ROUNDING_ERRORS[BC7_CHOICE_COUNT] = {8, 8, 115, 50, 30, 13, 55, 250, 150};

// By the bits of an index: the share of the spread along a line that it misses.
static const float INDEX_MISSES[5] = {[2] = 0.035F, [3] = 0.006F, [4] = 0.004F};

// Neighbouring choices, whose errors one pass over the texels predicts.
typedef struct Bc7Stage {
    FitSize size;
    Bc7Choice first;
    uint32_t choices;
} Bc7Stage;

enum { MOST_STAGE_CHOICES = 4, MOST_RANKS = 4 };

static const Bc7Stage BC7_STAGES[] = {
    {{1, 4}, MODE_6, 4},
    {{2, 3}, MODE_1, 2},
    {{2, 4}, MODE_7, 1},
    {{3, 3}, MODE_0, 2},
};

typedef struct Bc7Plan {
    // By a stage's subsets: a block skips it if it could gain no more than this.
    float enough[MOST_SUBSETS + 1];
    // Of each choice, up to this many variants are tried: those whose predicted error is within
    // the given multiples of the stage's least prediction and of the error so far, plus `leeway`.
    uint8_t ranks[BC7_CHOICE_COUNT];
    float over_guess, over_error, leeway;
    Persistence trial;
    // At the end, the choices within this multiple of the winner, plus `leeway`, are fitted again.
    float over_winner;
    Persistence polish;
} Bc7Plan;

static const Bc7Plan BC7_PLANS[] = {
    [EFFORT_FAST] = {.enough = {[2] = 28, [3] = 400},
                     .ranks = {1, 1, 1, 1, 1, 1, 1, 1, 1},
                     .over_guess = 1.2F,
                     .over_error = 0.9F,
                     .trial = {.starts = 1, .refits = 1}},
    [EFFORT_BEST] = {.enough = {[2] = 0, [3] = 100},
                     .ranks = {1, 4, 2, 2, 4, 4, 4, 3, 3},
                     .over_guess = 2.6F,
                     .over_error = 1.8F,
                     .leeway = 5,
                     .trial = {.starts = 1},
                     .over_winner = 1.15F,
                     .polish = {.starts = 12, .refits = 1, .tries_both = true}},
};

// Chooses each block's BC7 mode. With one subset, then two, then three, it predicts the error of
// every choice and tries those that may beat the best so far. Blocks differ in what they need, so
// each step lists its work first, and then fills the lanes from that list.
#pragma once

#include "codec/blocks/bptc_encoder/bc7_predict.h"
#include "codec/blocks/bptc_encoder/bc7_trial.h"

enum { BATCH_BLOCKS = 64 };

typedef struct Bc7Block {
    const BlockTexels *texels;
    uint8_t *bytes;
    float alpha_loss; // the error of making it opaque
    float error;      // of `fields`, the best so far
    Bc7Fields fields;
    float choice_errors[BC7_CHOICE_COUNT]; // the least of each choice, and its variant
    uint8_t choice_variants[BC7_CHOICE_COUNT];
} Bc7Block;

typedef struct Bc7Batch {
    const Bc7Plan *plan;
    Bc7Block blocks[BATCH_BLOCKS];
    uint32_t count;
} Bc7Batch;

typedef struct Bc7Candidate {
    uint8_t block, variant;
} Bc7Candidate;

typedef struct Bc7List {
    Bc7Candidate items[BATCH_BLOCKS * MOST_RANKS];
    uint32_t count;
} Bc7List;

// With no branch, since the processor could not predict one.
static inline void list_if(Bc7List *list, bool is_wanted, uint32_t block, int32_t variant) {
    list->items[list->count] = (Bc7Candidate){(uint8_t)block, (uint8_t)variant};
    list->count += is_wanted;
}

// Lanes past the end repeat the last item.
static inline Bc7Candidate list_item(const Bc7List *list, uint32_t index) {
    return list->items[MIN(index, list->count - 1)];
}

static inline float alpha_loss_in(const Bc7Block *block, Bc7Choice choice) {
    return BC7_MODES[MODE_NUMBERS[choice]].alpha_bits ? 0 : block->alpha_loss;
}

LANE_FUNCTION void try_list(Bc7Batch *batch, Bc7Choice choice, const Bc7List *list,
                            Persistence persistence) {
    Bc7Trials trials = {.mode = MODE_NUMBERS[choice],
                        .swaps_indices = choice == MODE_4_FINE_COLOR,
                        .persistence = persistence};
    for (uint32_t first = 0; first < list->count; first += LANE_COUNT) {
        for (uint32_t lane = 0; lane < LANE_COUNT; lane++) {
            const Bc7Candidate candidate = list_item(list, first + lane);
            trials.blocks[lane] = batch->blocks[candidate.block].texels;
            trials.variants[lane] = candidate.variant;
        }
        Bc7Results results;
        bc7_try(&trials, &results);
        for (uint32_t lane = 0; lane < MIN(list->count - first, LANE_COUNT); lane++) {
            const Bc7Candidate candidate = list->items[first + lane];
            Bc7Block *block = &batch->blocks[candidate.block];
            const float error = results.error[lane] + alpha_loss_in(block, choice);
            if (error < block->choice_errors[choice]) {
                block->choice_errors[choice] = error;
                block->choice_variants[choice] = candidate.variant;
            }
            if (error < block->error) {
                block->error = error;
                bc7_fields_in_lane(&trials, &results, lane, &block->fields);
            }
        }
    }
}

// What a stage predicts for one block in each lane.
typedef struct Bc7Forecast {
    Bc7Guesses guesses;
    Floats least;
} Bc7Forecast;

LANE_FUNCTION void predict_list(const Bc7Batch *batch, const Bc7Stage *stage, const Bc7List *list,
                                Bc7Forecast *forecasts) {
    for (uint32_t first = 0; first < list->count; first += LANE_COUNT) {
        const BlockTexels *blocks[LANE_COUNT];
        for (uint32_t lane = 0; lane < LANE_COUNT; lane++) {
            blocks[lane] = batch->blocks[list_item(list, first + lane).block].texels;
        }
        LaneTexels texels;
        load_bytes(&texels, blocks);
        Bc7Forecast *forecast = &forecasts[first / LANE_COUNT];
        bc7_predict(batch->plan, stage, &texels, &forecast->guesses);
        forecast->least = splat(HUGE_ERROR);
        for (uint32_t i = 0; i < stage->choices; i++) {
            forecast->least = lesser(forecast->least, forecast->guesses.of[i][0]);
        }
    }
}

LANE_FUNCTION void run_stage(Bc7Batch *batch, const Bc7Stage *stage) {
    const Bc7Plan *plan = batch->plan;
    Bc7List entrants, candidates;
    entrants.count = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        const Bc7Block *block = &batch->blocks[i];
        const float gain = block->error - alpha_loss_in(block, stage->first);
        // Mode 3 holds an opaque block better than mode 7 can.
        const bool is_pointless = stage->first == MODE_7 && block->alpha_loss == 0;
        list_if(&entrants, !is_pointless && gain > plan->enough[stage->size.subsets], i, 0);
    }
    Bc7Forecast forecasts[BATCH_BLOCKS / LANE_COUNT];
    predict_list(batch, stage, &entrants, forecasts);

    for (Bc7Choice choice = stage->first; choice < stage->first + stage->choices; choice++) {
        candidates.count = 0;
        for (uint32_t i = 0; i < entrants.count; i++) {
            const uint32_t number = entrants.items[i].block, lane = i % LANE_COUNT;
            const Bc7Block *block = &batch->blocks[number];
            const Bc7Forecast *forecast = &forecasts[i / LANE_COUNT];
            const float gain = block->error - alpha_loss_in(block, choice);
            const float limit =
                MIN(forecast->least[lane] * plan->over_guess, gain * plan->over_error) +
                plan->leeway;
            const Floats *guesses = forecast->guesses.of[choice - stage->first];
            for (uint32_t rank = 0; rank < plan->ranks[choice]; rank++) {
                list_if(&candidates, (gain > 0) & (guesses[rank][lane] <= limit), number,
                        variant_of(guesses[rank][lane]));
            }
        }
        try_list(batch, choice, &candidates, plan->trial);
    }
}

LANE_FUNCTION void polish_finalists(Bc7Batch *batch) {
    const Bc7Plan *plan = batch->plan;
    for (Bc7Choice choice = 0; choice < BC7_CHOICE_COUNT; choice++) {
        Bc7List finalists;
        finalists.count = 0;
        for (uint32_t i = 0; i < batch->count; i++) {
            const Bc7Block *block = &batch->blocks[i];
            const float limit = block->error * plan->over_winner + plan->leeway;
            list_if(&finalists, block->error > 0 && block->choice_errors[choice] <= limit, i,
                    block->choice_variants[choice]);
        }
        try_list(batch, choice, &finalists, plan->polish);
    }
}

// The best effort begins with all of the fast one, so no block comes out worse.
LANE_FUNCTION void finish_batch(Bc7Batch *batch, Effort effort) {
    for (Effort pass = EFFORT_FAST; pass <= effort; pass++) {
        batch->plan = &BC7_PLANS[pass];
        for (size_t i = 0; i < G_N_ELEMENTS(BC7_STAGES); i++) {
            run_stage(batch, &BC7_STAGES[i]);
        }
        if (batch->plan->polish.starts > 0) {
            polish_finalists(batch);
        }
    }
    for (uint32_t i = 0; i < batch->count; i++) {
        bc7_pack(&batch->blocks[i].fields, batch->blocks[i].bytes);
    }
    batch->count = 0;
}

LANE_INLINE float alpha_loss_of(const BlockTexels *texels) {
    uint32_t sum = 0;
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        const uint32_t miss = UINT8_MAX - (block_le32(texels->u8[i]) >> 24);
        sum += miss * miss;
    }
    // No gain in colour may show a block that is hidden throughout.
    return sum == BLOCK_TEXELS * UINT8_MAX * UINT8_MAX ? HUGE_ERROR : (float)sum;
}

LANE_INLINE bool is_flat(const BlockTexels *texels) {
    uint32_t differences = 0;
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        differences |= block_le32(texels->u8[i]) ^ block_le32(texels->u8[0]);
    }
    return differences == 0;
}

LANE_FUNCTION void bc7_encode_run(const BlockTexels *texels, size_t count, Effort effort,
                                  uint8_t *blocks) {
    Bc7Batch batch;
    batch.count = 0;
    for (size_t i = 0; i < count; i++) {
        uint8_t *bytes = blocks + i * BPTC_BLOCK_BYTES;
        if (is_flat(&texels[i])) {
            bc7_pack_flat(texels[i].u8[0], bytes);
            continue;
        }
        Bc7Block *block = &batch.blocks[batch.count++];
        block->texels = &texels[i];
        block->bytes = bytes;
        block->alpha_loss = alpha_loss_of(&texels[i]);
        block->error = HUGE_ERROR;
        for (Bc7Choice choice = 0; choice < BC7_CHOICE_COUNT; choice++) {
            block->choice_errors[choice] = HUGE_ERROR;
            block->choice_variants[choice] = 0;
        }
        if (batch.count == BATCH_BLOCKS) {
            finish_batch(&batch, effort);
        }
    }
    finish_batch(&batch, effort);
}

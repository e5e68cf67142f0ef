#include "codec/basis/slice.h"

#include "base/limits.h"

// Where a block gets its endpoint. In a P-frame, the third keeps the last frame's whole block.
typedef enum Prediction { FROM_LEFT, FROM_ABOVE, FROM_ABOVE_LEFT, FROM_STEP } Prediction;

enum {
    REPEAT_PREDICTIONS = 256, // each symbol below it holds the predictions of 2 x 2 blocks
    LONG_SELECTOR_RUN = 63,
    SHORTEST_RUN = 3,
    MOST_GROUPS_ACROSS = LIMIT_IMAGE_SIDE / BLOCK_SIDE / 2,
    NO_INDEX = HUFFMAN_NO_SYMBOL, // past the end of any codebook
};

typedef struct SliceState {
    BitStream bits;
    bool is_damaged;
    uint8_t predictions; // of the last group
    uint64_t prediction_repeats, selector_repeats;
    uint32_t endpoint; // of the last block
    // Recent selectors. New ones go round the back half, and each use moves one halfway forward.
    uint16_t *history;
    uint32_t history_next;
} SliceState;

// A number in chunks, from the lowest, each followed by a bit that says whether more come.
static uint64_t take_chunked(SliceState *state, uint32_t chunk_bits) {
    uint64_t value = 0;
    for (uint32_t shift = 0; shift < 32; shift += chunk_bits) {
        value |= (uint64_t)bits_take(&state->bits, chunk_bits) << shift;
        if (!bits_take(&state->bits, 1)) {
            return value;
        }
    }
    state->is_damaged = true;
    return 0;
}

static uint8_t take_predictions(const Codebooks *books, SliceState *state) {
    if (state->prediction_repeats > 0) {
        state->prediction_repeats--;
        return state->predictions;
    }
    const uint32_t symbol = huffman_take(&books->predictions, &state->bits);
    if (symbol == REPEAT_PREDICTIONS) {
        state->prediction_repeats = take_chunked(state, 4) + SHORTEST_RUN - 1;
    } else {
        state->predictions = (uint8_t)symbol;
        state->is_damaged |= symbol > REPEAT_PREDICTIONS;
    }
    return state->predictions;
}

// `above` is the row of blocks over this one, or NULL.
static uint32_t take_endpoint(const Codebooks *books, SliceState *state, Prediction prediction,
                              const Etc1sBlock *above, size_t x) {
    switch (prediction) {
    case FROM_LEFT: return x > 0 ? state->endpoint : NO_INDEX;
    case FROM_ABOVE: return above ? above[x].endpoint : NO_INDEX;
    case FROM_ABOVE_LEFT: return above && x > 0 ? above[x - 1].endpoint : NO_INDEX;
    case FROM_STEP: break;
    }
    const uint32_t step = huffman_take(&books->endpoint_steps, &state->bits);
    const uint32_t sum = state->endpoint + step;
    return step == HUFFMAN_NO_SYMBOL      ? NO_INDEX
           : sum >= books->endpoint_count ? sum - books->endpoint_count
                                          : sum;
}

static uint32_t recall_selector(const Codebooks *books, SliceState *state, uint32_t place) {
    if (place >= books->history_size) {
        return NO_INDEX;
    }
    const uint16_t selector = state->history[place];
    state->history[place] = state->history[place / 2];
    state->history[place / 2] = selector;
    return selector;
}

// The symbols are the selectors, then the places of the history, then a run of its first place.
static uint32_t take_selector(const Codebooks *books, SliceState *state) {
    if (state->selector_repeats > 0) {
        state->selector_repeats--;
        return recall_selector(books, state, 0);
    }
    const uint32_t symbol = huffman_take(&books->selector_symbols, &state->bits);
    if (symbol < books->selector_count) {
        state->history[state->history_next++] = (uint16_t)symbol;
        if (state->history_next >= books->history_size) {
            state->history_next = books->history_size / 2;
        }
        return symbol;
    }
    if (symbol == HUFFMAN_NO_SYMBOL) {
        return NO_INDEX;
    }
    const uint32_t place = symbol - books->selector_count;
    if (place != books->history_size) {
        return recall_selector(books, state, place);
    }
    const uint32_t run = huffman_take(&books->selector_runs, &state->bits);
    state->is_damaged |= run > LONG_SELECTOR_RUN;
    state->selector_repeats =
        (run == LONG_SELECTOR_RUN ? take_chunked(state, 7) : run) + SHORTEST_RUN - 1;
    return recall_selector(books, state, 0);
}

// An even row reads the predictions of `groups`, and the odd row under it uses their other half.
static bool decode_row(const Codebooks *books, const Etc1sSlice *slice, size_t y, uint8_t *groups,
                       SliceState *state) {
    Etc1sBlock *row = slice->blocks + y * slice->across;
    const Etc1sBlock *above = y > 0 ? row - slice->across : NULL;
    for (size_t x = 0; x < slice->across; x++) {
        if (x % 2 == 0 && y % 2 == 0) {
            groups[x / 2] = take_predictions(books, state);
        }
        const Prediction prediction = groups[x / 2] >> (y % 2 * 4 + x % 2 * 2) & 3;
        if (prediction == FROM_ABOVE_LEFT && slice->last_frame) {
            row[x] = slice->last_frame[y * slice->across + x];
        } else {
            const uint32_t endpoint = take_endpoint(books, state, prediction, above, x);
            const uint32_t selector = take_selector(books, state);
            if (endpoint >= books->endpoint_count || selector >= books->selector_count) {
                return false;
            }
            row[x] = (Etc1sBlock){(uint16_t)endpoint, (uint16_t)selector};
        }
        state->endpoint = row[x].endpoint;
    }
    return !state->is_damaged && !bits_overrun(&state->bits);
}

bool slice_decode(const Codebooks *books, const Etc1sSlice *slice) {
    uint8_t groups[MOST_GROUPS_ACROSS] = {0};
    uint16_t history[1 << HISTORY_SIZE_BITS];
    memset(history, 0, books->history_size * sizeof *history);
    SliceState state = {.bits = bit_stream(slice->data),
                        .history = history,
                        .history_next = books->history_size / 2};
    for (size_t y = 0; y < slice->down; y++) {
        if (!decode_row(books, slice, y, groups, &state)) {
            return false;
        }
    }
    // There is no checksum, but damaged data seldom ends just where the blocks do.
    return state.prediction_repeats == 0 && state.selector_repeats == 0 &&
           bits_bytes_used(&state.bits) == state.bits.size;
}

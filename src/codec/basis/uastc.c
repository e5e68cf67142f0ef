#include "codec/basis/uastc.h"

#include "codec/basis/uastc_modes.h"
#include "codec/blocks/bptc.h"
#include "codec/blocks/grid.h"
#include "codec/reader.h"

#include <stdatomic.h>

enum { BLOCK_BYTES = 16, ALPHA_CHANNEL = 3, MOST_SUBSETS = 3, MOST_VALUES = 18, FULL_WEIGHT = 64 };

// Each subset's low and high RGBA. As wide as the sums that they go into.
typedef struct UastcEndpoints {
    uint16_t colors[MOST_SUBSETS][2][4];
} UastcEndpoints;

// The high part of each value is a digit in base 3 or 5, and several of those share a number.
// Inline, so that the base is a constant and no division is left.
static inline void take_digits(BptcBits *bits, uint32_t base, uint32_t count, uint8_t *digits) {
    static const uint8_t trit_bits[] = {0, 2, 4, 5, 7, 8}, quint_bits[] = {0, 3, 5, 7};
    const uint32_t most = base == 3 ? 5 : 3;
    for (uint32_t first = 0; first < count; first += most) {
        const uint32_t together = MIN(count - first, most);
        uint32_t number = bptc_take(bits, (base == 3 ? trit_bits : quint_bits)[together]);
        for (uint32_t i = 0; i < together; i++, number /= base) {
            digits[first + i] = (uint8_t)(number % base);
        }
    }
}

static void take_endpoints(BptcBits *bits, const UastcMode *mode, UastcEndpoints *endpoints) {
    const UastcFields fields = mode->fields;
    const uint32_t count = 2U * fields.channels * fields.subsets;
    uint8_t values[MOST_VALUES] = {0};
    if (fields.digit_base == 3) {
        take_digits(bits, 3, count, values);
    } else if (fields.digit_base == 5) {
        take_digits(bits, 5, count, values);
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t low_bits = bptc_take(bits, fields.endpoint_bits);
        values[i] = mode->endpoint_values[(uint32_t)values[i] << fields.endpoint_bits | low_bits];
    }
    const bool is_grey = fields.channels == 2, has_alpha = fields.channels != 3;
    for (uint32_t subset = 0; subset < fields.subsets; subset++) {
        for (uint32_t end = 0; end < 2; end++) {
            const uint8_t *own = values + 2 * subset * fields.channels + end;
            uint16_t *color = endpoints->colors[subset][end];
            for (size_t c = 0; c < ALPHA_CHANNEL; c++) {
                color[c] = own[is_grey ? 0 : 2 * c];
            }
            color[ALPHA_CHANNEL] = has_alpha ? own[2 * (fields.channels - 1)] : UINT8_MAX;
        }
    }
}

// With two planes, each texel has a second weight, for the channel `apart`.
static void take_weights(BptcBits *bits, const UastcMode *mode, uint32_t anchors, uint32_t apart,
                         uint16_t weights[BLOCK_TEXELS][4]) {
    const UastcFields fields = mode->fields;
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        const uint32_t count = fields.weight_bits - bit_field(anchors, i, 1);
        const uint16_t weight = mode->weight_values[bptc_take(bits, count)];
        weights[i][0] = weights[i][1] = weights[i][2] = weights[i][3] = weight;
        if (fields.planes == 2) {
            weights[i][apart] = mode->weight_values[bptc_take(bits, count)];
        }
    }
}

// The specification mixes endpoints that are widened to 16 bits, and keeps the high byte:
// (257 * sum + 32) >> 14. This form stays within 16 bits, so the compiler takes many at once.
// The reference transcoder widens sRGB in the same way, though ASTC does not.
static uint8_t mix(uint16_t low, uint16_t high, uint16_t weight) {
    const uint16_t sum = (uint16_t)(low * (FULL_WEIGHT - weight) + high * weight);
    return (uint8_t)((uint16_t)(sum + ((uint16_t)(sum + 32) >> 8)) >> 6);
}

static bool decode_block(const UastcModes *modes, const uint8_t *block, BlockTexels *texels) {
    const UastcMode *mode = modes->by_first_bits[block[0] % UASTC_FIRST_BITS_VALUES];
    if (!mode) {
        return false;
    }
    const UastcFields fields = mode->fields;
    BptcBits bits = bptc_bits(block);
    bptc_take(&bits, fields.code_bits + fields.hint_bits);
    if (fields.subsets == 0) {
        const uint32_t color = GUINT32_TO_LE(bptc_take(&bits, 32));
        for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
            memcpy(texels->u8[i], &color, sizeof color);
        }
        return true;
    }
    const uint32_t number = bptc_take(&bits, mode->pattern_bits);
    if (number >= mode->pattern_count) {
        return false;
    }
    const UastcPattern pattern = mode->patterns[number];
    const bool names_channel = fields.planes == 2 && fields.channels > 2;
    const uint32_t apart = names_channel ? bptc_take(&bits, 2) : ALPHA_CHANNEL;
    UastcEndpoints endpoints;
    take_endpoints(&bits, mode, &endpoints);
    uint16_t weights[BLOCK_TEXELS][4], lows[BLOCK_TEXELS][4], highs[BLOCK_TEXELS][4];
    take_weights(&bits, mode, pattern.anchors, apart, weights);
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        const uint32_t subset = bit_field(pattern.subsets, 2 * i, 2);
        memcpy(lows[i], endpoints.colors[subset][0], sizeof lows[i]);
        memcpy(highs[i], endpoints.colors[subset][1], sizeof highs[i]);
    }
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        for (uint32_t c = 0; c < 4; c++) {
            texels->u8[i][c] = mix(lows[i][c], highs[i][c], weights[i][c]);
        }
    }
    return true;
}

typedef struct UastcRows {
    const uint8_t *blocks;
    BlockGrid grid;
    atomic_bool is_damaged;
} UastcRows;

static void decode_rows(void *context, size_t begin, size_t end) {
    UastcRows *rows = context;
    const UastcModes *modes = uastc_modes();
    const uint8_t *block = rows->blocks + begin * rows->grid.across * BLOCK_BYTES;
    for (size_t row = begin; row < end; row++) {
        const BlockStrip strip = block_grid_strip(&rows->grid, row);
        for (size_t column = 0; column < rows->grid.across; column++, block += BLOCK_BYTES) {
            BlockTexels texels;
            if (!decode_block(modes, block, &texels)) {
                atomic_store(&rows->is_damaged, true);
                return;
            }
            block_strip_store(strip, column, &texels);
        }
    }
}

size_t uastc_level_size(const Image *image, uint32_t level) {
    const BlockGrid grid = block_grid(image, level);
    return block_grid_count(&grid) * BLOCK_BYTES;
}

bool uastc_decode_level(const uint8_t *blocks, uint32_t level, Image *image, Error *error) {
    if (!image_allocate_level(image, level, error)) {
        return false;
    }
    UastcRows rows = {.blocks = blocks, .grid = block_grid(image, level)};
    block_grid_for_rows(&rows.grid, decode_rows, &rows);
    return !atomic_load(&rows.is_damaged) ||
           DAMAGED(error, "level %u has a block that is not valid UASTC", level);
}

#include "codec/basis/uastc_modes.h"

#include "codec/blocks/bptc.h"

#include <glib.h>
#include <string.h>

enum { MODE_COUNT = 19, MODE_WITH_MERGED_SUBSETS = 7 };

// clang-format off
// Code, its bits; hint bits; subsets, channels, planes; an endpoint's digit, bits; weight bits.
static const UastcFields FIELDS[MODE_COUNT] = {
    {0x01, 4, 15, 1, 3, 1, 3, 6, 4}, // 0
    {0x35, 6, 15, 1, 3, 1, 1, 8, 2}, // 1
    {0x1D, 5, 15, 2, 3, 1, 1, 4, 3}, // 2
    {0x03, 5, 15, 3, 3, 1, 3, 2, 2}, // 3
    {0x13, 5, 15, 2, 3, 1, 5, 3, 2}, // 4
    {0x0B, 5, 15, 1, 3, 1, 1, 8, 3}, // 5
    {0x1B, 5, 15, 1, 3, 2, 5, 5, 2}, // 6
    {0x07, 5, 15, 2, 3, 1, 5, 3, 2}, // 7
    {0x17, 5,  0, 0, 4, 0, 1, 8, 0}, // 8
    {0x0F, 5, 23, 2, 4, 1, 1, 4, 2}, // 9
    {0x02, 3, 17, 1, 4, 1, 3, 4, 4}, // 10
    {0x00, 2, 17, 1, 4, 2, 3, 4, 2}, // 11
    {0x06, 3, 17, 1, 4, 1, 3, 6, 3}, // 12
    {0x1F, 5, 23, 1, 4, 2, 1, 8, 1}, // 13
    {0x0D, 5, 23, 1, 4, 1, 1, 8, 2}, // 14
    {0x05, 7, 23, 1, 2, 1, 1, 8, 4}, // 15
    {0x15, 6, 23, 2, 2, 1, 1, 8, 2}, // 16
    {0x25, 6, 23, 1, 2, 2, 1, 8, 2}, // 17
    {0x09, 4, 15, 1, 3, 1, 1, 5, 5}, // 18
};
// clang-format on

// UASTC has the patterns that ASTC shares with BC7.
typedef struct SharedPattern {
    uint8_t bc7_number;
    char subset_for[4]; // each subset of BC7's
} SharedPattern;

static const SharedPattern TWO_SUBSETS[UASTC_MOST_PATTERNS] = {
    {0, "01"},  {1, "01"},  {2, "10"},  {3, "01"},  {4, "10"},  {5, "01"},  {6, "10"},  {7, "10"},
    {8, "01"},  {9, "10"},  {10, "01"}, {11, "10"}, {12, "10"}, {13, "10"}, {14, "01"}, {15, "10"},
    {17, "10"}, {18, "10"}, {19, "01"}, {20, "01"}, {21, "01"}, {22, "10"}, {23, "10"}, {24, "01"},
    {25, "10"}, {26, "01"}, {29, "10"}, {32, "10"}, {33, "10"}, {52, "10"},
};
static const SharedPattern THREE_SUBSETS[] = {
    {4, "012"},  {8, "102"},  {9, "102"},  {10, "120"}, {11, "120"}, {12, "012"},
    {13, "021"}, {20, "201"}, {35, "201"}, {36, "102"}, {57, "012"},
};
static const SharedPattern MERGED_SUBSETS[] = {
    {10, "010"}, {11, "010"}, {0, "100"},  {2, "010"},  {8, "101"},  {13, "010"}, {1, "011"},
    {33, "011"}, {40, "100"}, {20, "010"}, {21, "001"}, {58, "100"}, {3, "001"},  {32, "011"},
    {59, "110"}, {34, "100"}, {20, "110"}, {14, "010"}, {31, "100"},
};

// ASTC's way to widen a digit and some bits to a byte. `spread` names the bit that goes to each of
// nine places, from the highest; "a" is the value's lowest bit.
static const struct {
    uint8_t digit_base, bits, digit_scale;
    char spread[10];
} DIGIT_RANGES[] = {
    {3, 2, 93, "b000b0bb0"}, {5, 3, 26, "cb0000cbc"}, {3, 4, 22, "dcb000dcb"},
    {5, 5, 6, "edcb0000e"},  {3, 6, 5, "fedcb000f"},
};

static UastcPattern make_pattern(const SharedPattern *shared) {
    const BptcPartition bc7 =
        bptc_partition((uint32_t)strlen(shared->subset_for), shared->bc7_number);
    UastcPattern pattern = {0};
    uint32_t seen = 0;
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        const uint32_t subset =
            (uint32_t)(shared->subset_for[bit_field(bc7.subsets, 2 * i, 2)] - '0');
        pattern.subsets |= subset << 2 * i;
        pattern.anchors |= bit_field(~seen, subset, 1) << i;
        seen |= 1U << subset;
    }
    return pattern;
}

static void add_patterns(UastcMode *mode, const SharedPattern *shared, uint32_t count) {
    mode->pattern_count = (uint8_t)count;
    while (1U << mode->pattern_bits < count) {
        mode->pattern_bits++;
    }
    for (uint32_t i = 0; i < count; i++) {
        mode->patterns[i] = make_pattern(&shared[i]);
    }
}

static uint8_t widen_endpoint(UastcFields fields, uint32_t value) {
    for (size_t i = 0; i < G_N_ELEMENTS(DIGIT_RANGES); i++) {
        if (DIGIT_RANGES[i].digit_base != fields.digit_base ||
            DIGIT_RANGES[i].bits != fields.endpoint_bits) {
            continue;
        }
        uint32_t spread = 0;
        for (const char *bit = DIGIT_RANGES[i].spread; *bit; bit++) {
            spread = spread << 1 | (*bit == '0' ? 0 : bit_field(value, (uint32_t)(*bit - 'a'), 1));
        }
        const uint32_t lower_half =
            ((value >> fields.endpoint_bits) * DIGIT_RANGES[i].digit_scale + spread) >> 2;
        return (uint8_t)(value & 1 ? UINT8_MAX - lower_half : lower_half);
    }
    return widen_to_byte(value, fields.endpoint_bits);
}

// Repeats the bits to fill six, and then stretches 63 to 64.
static uint8_t widen_weight(uint32_t value, uint32_t bits) {
    uint32_t repeated = 0, filled = 0;
    for (; filled < 6; filled += bits) {
        repeated = repeated << bits | value;
    }
    repeated >>= filled - 6;
    return (uint8_t)(repeated + (repeated > 32));
}

static void fill_tables(UastcMode *mode, uint32_t number) {
    static const SharedPattern whole = {0, "0"};
    const UastcFields fields = mode->fields;
    if (number == MODE_WITH_MERGED_SUBSETS) {
        add_patterns(mode, MERGED_SUBSETS, G_N_ELEMENTS(MERGED_SUBSETS));
    } else if (fields.subsets == 3) {
        add_patterns(mode, THREE_SUBSETS, G_N_ELEMENTS(THREE_SUBSETS));
    } else if (fields.subsets == 2) {
        add_patterns(mode, TWO_SUBSETS, G_N_ELEMENTS(TWO_SUBSETS));
    } else {
        add_patterns(mode, &whole, 1);
    }
    for (uint32_t i = 0; i < (uint32_t)fields.digit_base << fields.endpoint_bits; i++) {
        mode->endpoint_values[i] = widen_endpoint(fields, i);
    }
    for (uint32_t i = 0; i < 1U << fields.weight_bits; i++) {
        mode->weight_values[i] = widen_weight(i, fields.weight_bits);
    }
}

static void *make_modes(void *unused) {
    (void)unused;
    static UastcMode by_number[MODE_COUNT];
    static UastcModes modes;
    for (uint32_t number = 0; number < MODE_COUNT; number++) {
        const UastcFields fields = by_number[number].fields = FIELDS[number];
        if (fields.subsets > 0) {
            fill_tables(&by_number[number], number);
        }
        for (uint32_t i = fields.code; i < UASTC_FIRST_BITS_VALUES; i += 1U << fields.code_bits) {
            modes.by_first_bits[i] = &by_number[number];
        }
    }
    return &modes;
}

const UastcModes *uastc_modes(void) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, make_modes, NULL);
}

// The 19 modes of a UASTC block, with the tables that each needs.
#pragma once

#include <stdint.h>

enum { UASTC_FIRST_BITS_VALUES = 128, UASTC_MOST_PATTERNS = 30 };

// How a block's texels fall into subsets.
typedef struct UastcPattern {
    uint32_t subsets; // two bits for each texel
    uint32_t anchors; // a bit for each subset's first texel, whose weights lack their high bit
} UastcPattern;

typedef struct UastcFields {
    uint8_t code, code_bits; // what a block starts with
    uint8_t hint_bits;       // only for transcoding to other blocks
    uint8_t subsets;         // 0 in the mode of one colour
    uint8_t channels;        // 2 for grey and alpha
    uint8_t planes;
    uint8_t digit_base, endpoint_bits; // an endpoint value's digit (3, 5, or 1 for none) and bits
    uint8_t weight_bits;
} UastcFields;

typedef struct UastcMode {
    UastcFields fields;
    uint8_t pattern_bits, pattern_count;
    UastcPattern patterns[UASTC_MOST_PATTERNS];
    uint8_t endpoint_values[256]; // 0 to 255, by digit << endpoint_bits | bits
    uint8_t weight_values[32];    // 0 to 64
} UastcMode;

typedef struct UastcModes {
    const UastcMode *by_first_bits[UASTC_FIRST_BITS_VALUES]; // NULL for the reserved code
} UastcModes;

const UastcModes *uastc_modes(void);

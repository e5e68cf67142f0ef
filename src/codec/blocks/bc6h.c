#include "codec/blocks/bc6h.h"

#include "codec/blocks/bptc.h"
#include "image/convert.h"

// The channels of up to four endpoints: two for each subset.
enum { R0, G0, B0, R1, G1, B1, R2, G2, B2, R3, G3, B3, COMPONENT_COUNT };

// Bits that lie together in the block, and where they go.
typedef struct BitRun {
    uint8_t component, first_bit, count;
} BitRun;

typedef struct Bc6hMode {
    uint8_t subsets; // 0 for a reserved mode
    uint8_t endpoint_bits;
    uint8_t delta_bits[3]; // 0 where the later endpoints are whole, not differences from the first
    BitRun runs[25];       // up to one with a count of 0
} Bc6hMode;

// clang-format off
static const Bc6hMode MODES[32] = {
    [0] = {.subsets = 2, .endpoint_bits = 10, .delta_bits = {5, 5, 5}, .runs = {
        {G2, 4, 1}, {B2, 4, 1}, {B3, 4, 1}, {R0, 0, 10}, {G0, 0, 10}, {B0, 0, 10}, {R1, 0, 5},
        {G3, 4, 1}, {G2, 0, 4}, {G1, 0, 5}, {B3, 0, 1}, {G3, 0, 4}, {B1, 0, 5}, {B3, 1, 1},
        {B2, 0, 4}, {R2, 0, 5}, {B3, 2, 1}, {R3, 0, 5}, {B3, 3, 1}}},
    [1] = {.subsets = 2, .endpoint_bits = 7, .delta_bits = {6, 6, 6}, .runs = {
        {G2, 5, 1}, {G3, 4, 2}, {R0, 0, 7}, {B3, 0, 2}, {B2, 4, 1}, {G0, 0, 7}, {B2, 5, 1},
        {B3, 2, 1}, {G2, 4, 1}, {B0, 0, 7}, {B3, 3, 1}, {B3, 5, 1}, {B3, 4, 1}, {R1, 0, 6},
        {G2, 0, 4}, {G1, 0, 6}, {G3, 0, 4}, {B1, 0, 6}, {B2, 0, 4}, {R2, 0, 6}, {R3, 0, 6}}},
    [2] = {.subsets = 2, .endpoint_bits = 11, .delta_bits = {5, 4, 4}, .runs = {
        {R0, 0, 10}, {G0, 0, 10}, {B0, 0, 10}, {R1, 0, 5}, {R0, 10, 1}, {G2, 0, 4}, {G1, 0, 4},
        {G0, 10, 1}, {B3, 0, 1}, {G3, 0, 4}, {B1, 0, 4}, {B0, 10, 1}, {B3, 1, 1}, {B2, 0, 4},
        {R2, 0, 5}, {B3, 2, 1}, {R3, 0, 5}, {B3, 3, 1}}},
    [6] = {.subsets = 2, .endpoint_bits = 11, .delta_bits = {4, 5, 4}, .runs = {
        {R0, 0, 10}, {G0, 0, 10}, {B0, 0, 10}, {R1, 0, 4}, {R0, 10, 1}, {G3, 4, 1}, {G2, 0, 4},
        {G1, 0, 5}, {G0, 10, 1}, {G3, 0, 4}, {B1, 0, 4}, {B0, 10, 1}, {B3, 1, 1}, {B2, 0, 4},
        {R2, 0, 4}, {B3, 0, 1}, {B3, 2, 1}, {R3, 0, 4}, {G2, 4, 1}, {B3, 3, 1}}},
    [10] = {.subsets = 2, .endpoint_bits = 11, .delta_bits = {4, 4, 5}, .runs = {
        {R0, 0, 10}, {G0, 0, 10}, {B0, 0, 10}, {R1, 0, 4}, {R0, 10, 1}, {B2, 4, 1}, {G2, 0, 4},
        {G1, 0, 4}, {G0, 10, 1}, {B3, 0, 1}, {G3, 0, 4}, {B1, 0, 5}, {B0, 10, 1}, {B2, 0, 4},
        {R2, 0, 4}, {B3, 1, 2}, {R3, 0, 4}, {B3, 4, 1}, {B3, 3, 1}}},
    [14] = {.subsets = 2, .endpoint_bits = 9, .delta_bits = {5, 5, 5}, .runs = {
        {R0, 0, 9}, {B2, 4, 1}, {G0, 0, 9}, {G2, 4, 1}, {B0, 0, 9}, {B3, 4, 1}, {R1, 0, 5},
        {G3, 4, 1}, {G2, 0, 4}, {G1, 0, 5}, {B3, 0, 1}, {G3, 0, 4}, {B1, 0, 5}, {B3, 1, 1},
        {B2, 0, 4}, {R2, 0, 5}, {B3, 2, 1}, {R3, 0, 5}, {B3, 3, 1}}},
    [18] = {.subsets = 2, .endpoint_bits = 8, .delta_bits = {6, 5, 5}, .runs = {
        {R0, 0, 8}, {G3, 4, 1}, {B2, 4, 1}, {G0, 0, 8}, {B3, 2, 1}, {G2, 4, 1}, {B0, 0, 8},
        {B3, 3, 2}, {R1, 0, 6}, {G2, 0, 4}, {G1, 0, 5}, {B3, 0, 1}, {G3, 0, 4}, {B1, 0, 5},
        {B3, 1, 1}, {B2, 0, 4}, {R2, 0, 6}, {R3, 0, 6}}},
    [22] = {.subsets = 2, .endpoint_bits = 8, .delta_bits = {5, 6, 5}, .runs = {
        {R0, 0, 8}, {B3, 0, 1}, {B2, 4, 1}, {G0, 0, 8}, {G2, 5, 1}, {G2, 4, 1}, {B0, 0, 8},
        {G3, 5, 1}, {B3, 4, 1}, {R1, 0, 5}, {G3, 4, 1}, {G2, 0, 4}, {G1, 0, 6}, {G3, 0, 4},
        {B1, 0, 5}, {B3, 1, 1}, {B2, 0, 4}, {R2, 0, 5}, {B3, 2, 1}, {R3, 0, 5}, {B3, 3, 1}}},
    [26] = {.subsets = 2, .endpoint_bits = 8, .delta_bits = {5, 5, 6}, .runs = {
        {R0, 0, 8}, {B3, 1, 1}, {B2, 4, 1}, {G0, 0, 8}, {B2, 5, 1}, {G2, 4, 1}, {B0, 0, 8},
        {B3, 5, 1}, {B3, 4, 1}, {R1, 0, 5}, {G3, 4, 1}, {G2, 0, 4}, {G1, 0, 5}, {B3, 0, 1},
        {G3, 0, 4}, {B1, 0, 6}, {B2, 0, 4}, {R2, 0, 5}, {B3, 2, 1}, {R3, 0, 5}, {B3, 3, 1}}},
    [30] = {.subsets = 2, .endpoint_bits = 6, .runs = {
        {R0, 0, 6}, {G3, 4, 1}, {B3, 0, 2}, {B2, 4, 1}, {G0, 0, 6}, {G2, 5, 1}, {B2, 5, 1},
        {B3, 2, 1}, {G2, 4, 1}, {B0, 0, 6}, {G3, 5, 1}, {B3, 3, 1}, {B3, 5, 1}, {B3, 4, 1},
        {R1, 0, 6}, {G2, 0, 4}, {G1, 0, 6}, {G3, 0, 4}, {B1, 0, 6}, {B2, 0, 4}, {R2, 0, 6},
        {R3, 0, 6}}},
    [3] = {.subsets = 1, .endpoint_bits = 10, .runs = {
        {R0, 0, 10}, {G0, 0, 10}, {B0, 0, 10}, {R1, 0, 10}, {G1, 0, 10}, {B1, 0, 10}}},
    [7] = {.subsets = 1, .endpoint_bits = 11, .delta_bits = {9, 9, 9}, .runs = {
        {R0, 0, 10}, {G0, 0, 10}, {B0, 0, 10}, {R1, 0, 9}, {R0, 10, 1}, {G1, 0, 9}, {G0, 10, 1},
        {B1, 0, 9}, {B0, 10, 1}}},
    [11] = {.subsets = 1, .endpoint_bits = 12, .delta_bits = {8, 8, 8}, .runs = {
        {R0, 0, 10}, {G0, 0, 10}, {B0, 0, 10}, {R1, 0, 8}, {R0, 11, 1}, {R0, 10, 1}, {G1, 0, 8},
        {G0, 11, 1}, {G0, 10, 1}, {B1, 0, 8}, {B0, 11, 1}, {B0, 10, 1}}},
    [15] = {.subsets = 1, .endpoint_bits = 16, .delta_bits = {4, 4, 4}, .runs = {
        {R0, 0, 10}, {G0, 0, 10}, {B0, 0, 10}, {R1, 0, 4}, {R0, 15, 1}, {R0, 14, 1}, {R0, 13, 1},
        {R0, 12, 1}, {R0, 11, 1}, {R0, 10, 1}, {G1, 0, 4}, {G0, 15, 1}, {G0, 14, 1}, {G0, 13, 1},
        {G0, 12, 1}, {G0, 11, 1}, {G0, 10, 1}, {B1, 0, 4}, {B0, 15, 1}, {B0, 14, 1}, {B0, 13, 1},
        {B0, 12, 1}, {B0, 11, 1}, {B0, 10, 1}}},
};
// clang-format on

// To 16 bits, or to a sign and 15.
static int32_t unquantize(int32_t value, uint32_t bits, bool is_signed) {
    const uint32_t size = bits - is_signed, full_size = 16U - is_signed;
    if (value == 0 || size >= 15) {
        return value;
    }
    const int32_t magnitude = ABS(value);
    const int32_t wide = magnitude >= (1 << size) - 1
                             ? (1 << full_size) - 1
                             : ((magnitude << full_size) + (1 << (full_size - 1))) >> size;
    return value < 0 ? -wide : wide;
}

static void take_endpoints(BptcBits *bits, const Bc6hMode *mode, bool is_signed,
                           int32_t endpoints[COMPONENT_COUNT]) {
    uint32_t stored[COMPONENT_COUNT] = {0};
    for (const BitRun *run = mode->runs; run->count; run++) {
        stored[run->component] |= bptc_take(bits, run->count) << run->first_bit;
    }
    const uint32_t size = mode->endpoint_bits;
    for (uint32_t i = 0; i < 6U * mode->subsets; i++) {
        const uint32_t channel = i % 3, delta_bits = i < R1 ? 0 : mode->delta_bits[channel];
        const uint32_t whole =
            delta_bits ? stored[channel] + (uint32_t)sign_extend(stored[i], delta_bits) : stored[i];
        const int32_t value =
            is_signed ? sign_extend(whole, size) : (int32_t)bit_field(whole, 0, size);
        endpoints[i] = unquantize(value, size, is_signed);
    }
}

// Scaled by 31/32, the magnitude's bits are those of a half-precision number.
static float to_float(int32_t value, bool is_signed) {
    const int32_t magnitude = ABS(value) * 31 >> (is_signed ? 5 : 6);
    return half_to_float((uint16_t)(value < 0 ? 0x8000 | magnitude : magnitude));
}

static void decode(const uint8_t *block, bool is_signed, BlockTexels *texels) {
    BptcBits bits = bptc_bits(block);
    const Bc6hMode *mode = &MODES[bptc_take(&bits, block[0] & 2 ? 5 : 2)];
    BptcPartition partition = {0};
    int32_t endpoints[COMPONENT_COUNT] = {0};
    uint8_t weights[BLOCK_TEXELS] = {0};
    if (mode->subsets) {
        const bool is_split = mode->subsets == 2;
        take_endpoints(&bits, mode, is_signed, endpoints);
        partition = bptc_partition(mode->subsets, bptc_take(&bits, is_split ? 5 : 0));
        bptc_take_weights(&bits, &partition, is_split ? 3 : 4, weights);
    }
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        const int32_t *ends = &endpoints[bit_field(partition.subsets, 2 * i, 2) ? R2 : R0];
        for (uint32_t c = 0; c < 3; c++) {
            const int32_t mixed = ends[c] * (64 - weights[i]) + ends[3 + c] * weights[i];
            texels->f32[i][c] = to_float((mixed + 32) >> 6, is_signed);
        }
        texels->f32[i][3] = 1;
    }
}

void bc6h_decode(const uint8_t *block, BlockTexels *texels) {
    decode(block, false, texels);
}

void bc6h_signed_decode(const uint8_t *block, BlockTexels *texels) {
    decode(block, true, texels);
}

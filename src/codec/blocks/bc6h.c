#include "codec/blocks/bc6h.h"

#include "codec/blocks/bc6h_modes.h"
#include "codec/blocks/bptc.h"
#include "image/convert.h"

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
    const Bc6hMode *mode = &BC6H_MODES[bptc_take(&bits, block[0] & 2 ? 5 : 2)];
    BptcPartition partition = {0};
    int32_t endpoints[COMPONENT_COUNT] = {0};
    uint8_t weights[BLOCK_TEXELS] = {0};
    if (mode->subsets) {
        const uint32_t partition_bits = mode->subsets == 2 ? BC6H_PARTITION_BITS : 0;
        take_endpoints(&bits, mode, is_signed, endpoints);
        partition = bptc_partition(mode->subsets, bptc_take(&bits, partition_bits));
        bptc_take_weights(&bits, &partition, bc6h_index_bits(mode->subsets), weights);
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

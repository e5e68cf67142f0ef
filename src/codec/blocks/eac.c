#include "codec/blocks/eac.h"

#include <glib.h>
#include <stdbool.h>

static const int16_t MODIFIERS[16][8] = {
    {-3, -6, -9, -15, 2, 5, 8, 14}, {-3, -7, -10, -13, 2, 6, 9, 12}, {-2, -5, -8, -13, 1, 4, 7, 12},
    {-2, -4, -6, -13, 1, 3, 5, 12}, {-3, -6, -8, -12, 2, 5, 7, 11},  {-3, -7, -9, -11, 2, 6, 8, 10},
    {-4, -7, -8, -11, 3, 6, 7, 10}, {-3, -5, -8, -11, 2, 4, 7, 10},  {-2, -6, -8, -10, 1, 5, 7, 9},
    {-2, -5, -8, -10, 1, 4, 7, 9},  {-2, -4, -8, -10, 1, 3, 7, 9},   {-2, -5, -7, -10, 1, 4, 6, 9},
    {-3, -4, -7, -10, 2, 3, 6, 9},  {-1, -2, -3, -10, 0, 1, 2, 9},   {-4, -6, -8, -9, 3, 5, 7, 8},
    {-3, -5, -7, -9, 2, 4, 6, 8},
};

// The indices run down the columns, from the highest bits.
static uint32_t index_of(uint64_t bits, uint32_t texel) {
    return bit_field(bits, 45 - 3 * (texel % BLOCK_SIDE * BLOCK_SIDE + texel / BLOCK_SIDE), 3);
}

void eac_decode_alpha(const uint8_t *block, BlockTexels *texels) {
    uint8_t palette[8];
    for (uint32_t i = 0; i < 8; i++) {
        const int32_t value = block[0] + MODIFIERS[block[1] & 15][i] * (block[1] >> 4);
        palette[i] = (uint8_t)CLAMP(value, 0, UINT8_MAX);
    }
    const uint64_t bits = block_be64(block);
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        texels->u8[i][3] = palette[index_of(bits, i)];
    }
}

static uint16_t widen_unsigned(int32_t value) {
    const int32_t clamped = CLAMP(value, 0, 2047);
    return (uint16_t)(clamped << 5 | clamped >> 6);
}

static uint16_t widen_signed(int32_t value) {
    const int32_t magnitude = MIN(ABS(value), 1023), wide = magnitude << 5 | magnitude >> 5;
    return signed_to_unsigned(value < 0 ? -wide : wide);
}

static void decode_11_bits(const uint8_t *block, bool is_signed, uint32_t channel,
                           BlockTexels *texels) {
    const int32_t base = is_signed ? 8 * MAX(sign_extend(block[0], 8), -127) : 8 * block[0] + 4;
    const int32_t multiplier = MAX(8 * (block[1] >> 4), 1);
    uint16_t palette[8];
    for (uint32_t i = 0; i < 8; i++) {
        const int32_t value = base + MODIFIERS[block[1] & 15][i] * multiplier;
        palette[i] = is_signed ? widen_signed(value) : widen_unsigned(value);
    }
    const uint64_t bits = block_be64(block);
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        texels->u16[i][channel] = palette[index_of(bits, i)];
    }
}

void eac_r_decode(const uint8_t *block, BlockTexels *texels) {
    block_fill_black_u16(texels);
    decode_11_bits(block, false, 0, texels);
}

void eac_rg_decode(const uint8_t *block, BlockTexels *texels) {
    eac_r_decode(block, texels);
    decode_11_bits(block + 8, false, 1, texels);
}

void eac_r_signed_decode(const uint8_t *block, BlockTexels *texels) {
    block_fill_black_u16(texels);
    decode_11_bits(block, true, 0, texels);
}

void eac_rg_signed_decode(const uint8_t *block, BlockTexels *texels) {
    eac_r_signed_decode(block, texels);
    decode_11_bits(block + 8, true, 1, texels);
}

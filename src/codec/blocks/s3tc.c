#include "codec/blocks/s3tc.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

static void unpack_565(uint32_t packed, uint8_t color[4]) {
    color[0] = widen_to_byte(bit_field(packed, 11, 5), 5);
    color[1] = widen_to_byte(bit_field(packed, 5, 6), 6);
    color[2] = widen_to_byte(bit_field(packed, 0, 5), 5);
    color[3] = UINT8_MAX;
}

// Only in BC1 does the order of the two ends ask for three colours and transparent black.
static void decode_colors(const uint8_t *block, bool is_bc1, BlockTexels *texels) {
    const uint32_t first = block_le32(block) & UINT16_MAX, second = block_le32(block) >> 16;
    uint8_t palette[4][4] = {{0}};
    unpack_565(first, palette[0]);
    unpack_565(second, palette[1]);
    for (uint32_t c = 0; c < 4; c++) {
        const uint32_t a = palette[0][c], b = palette[1][c];
        if (is_bc1 && first <= second) {
            palette[2][c] = (uint8_t)((a + b) / 2);
        } else {
            palette[2][c] = (uint8_t)((2 * a + b) / 3);
            palette[3][c] = (uint8_t)((a + 2 * b) / 3);
        }
    }
    const uint32_t indices = block_le32(block + 4);
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        memcpy(texels->u8[i], palette[bit_field(indices, 2 * i, 2)], 4);
    }
}

// Eight values from `first` to `second`, or six and the two extremes.
static inline void make_ramp(uint32_t first, uint32_t second, bool has_extremes, uint32_t ramp[8]) {
    ramp[0] = first;
    ramp[1] = second;
    if (has_extremes) {
        for (uint32_t i = 1; i < 5; i++) {
            ramp[i + 1] = ((5 - i) * first + i * second) / 5;
        }
    } else {
        for (uint32_t i = 1; i < 7; i++) {
            ramp[i + 1] = ((7 - i) * first + i * second) / 7;
        }
    }
}

static void decode_channel(const uint8_t *block, uint32_t channel, BlockTexels *texels) {
    uint32_t ramp[8] = {[6] = 0, [7] = UINT8_MAX};
    make_ramp(block[0], block[1], block[0] <= block[1], ramp);
    const uint64_t indices = block_le64(block) >> 16;
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        texels->u8[i][channel] = (uint8_t)ramp[bit_field(indices, 3 * i, 3)];
    }
}

// -128 and -127 both mean -1.
static uint32_t widen_signed(int32_t value) {
    return ((uint32_t)(MAX(value, -INT8_MAX) + INT8_MAX) * UINT16_MAX + INT8_MAX) / (2 * INT8_MAX);
}

static void decode_signed_channel(const uint8_t *block, uint32_t channel, BlockTexels *texels) {
    const int32_t first = sign_extend(block[0], 8), second = sign_extend(block[1], 8);
    uint32_t ramp[8] = {[6] = 0, [7] = UINT16_MAX};
    make_ramp(widen_signed(first), widen_signed(second), first <= second, ramp);
    const uint64_t indices = block_le64(block) >> 16;
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        texels->u16[i][channel] = (uint16_t)ramp[bit_field(indices, 3 * i, 3)];
    }
}

void bc1_decode(const uint8_t *block, BlockTexels *texels) {
    decode_colors(block, true, texels);
}

void bc2_decode(const uint8_t *block, BlockTexels *texels) {
    decode_colors(block + 8, false, texels);
    const uint64_t alphas = block_le64(block);
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        texels->u8[i][3] = widen_to_byte(bit_field(alphas, 4 * i, 4), 4);
    }
}

void bc3_decode(const uint8_t *block, BlockTexels *texels) {
    decode_colors(block + 8, false, texels);
    decode_channel(block, 3, texels);
}

void bc4_decode(const uint8_t *block, BlockTexels *texels) {
    static const uint8_t black[4] = {0, 0, 0, UINT8_MAX};
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        memcpy(texels->u8[i], black, sizeof black);
    }
    decode_channel(block, 0, texels);
}

void bc5_decode(const uint8_t *block, BlockTexels *texels) {
    bc4_decode(block, texels);
    decode_channel(block + 8, 1, texels);
}

void bc4_signed_decode(const uint8_t *block, BlockTexels *texels) {
    block_fill_black_u16(texels);
    decode_signed_channel(block, 0, texels);
}

void bc5_signed_decode(const uint8_t *block, BlockTexels *texels) {
    bc4_signed_decode(block, texels);
    decode_signed_channel(block + 8, 1, texels);
}

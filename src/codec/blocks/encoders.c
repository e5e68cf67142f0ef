#include "codec/blocks/encoders.h"

#include <glib.h>
#include <stb_dxt.h>
#include <stdbool.h>
#include <string.h>

enum { ALPHA = 3, HALF_ALPHA = 128, HALF_BLOCK_BYTES = 8 };

// RGBA8, row by row. An encoder may change it.
typedef uint8_t TexelSquare[BLOCK_TEXELS][4];

static uint32_t distance_to_mix(const uint8_t texel[4], const uint16_t ends[2], uint32_t index) {
    static const uint32_t shifts[] = {11, 5, 0}, tops[] = {31, 63, 31};
    uint32_t sum = 0;
    for (int c = 0; c < 3; c++) {
        // Indices 0 and 1 are the ends, and 2 lies halfway.
        const uint32_t first = (uint32_t)ends[index % 2] >> shifts[c] & tops[c];
        const uint32_t second = (uint32_t)ends[index > 0] >> shifts[c] & tops[c];
        const int difference = (int)((first + second) * 255 / (2 * tops[c])) - texel[c];
        sum += (uint32_t)(difference * difference);
    }
    return sum;
}

// stb_dxt writes only opaque BC1. With its ends in rising order, a block has three colours and a
// transparent index instead of four colours.
static void one_bc1(TexelSquare texels, uint8_t *block) {
    uint32_t clear = 0;
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        clear |= (uint32_t)(texels[i][ALPHA] < HALF_ALPHA) << i;
    }
    const int first_solid = __builtin_ctz(~clear) % BLOCK_TEXELS;
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        // Colour that won't show must not pull on the ends.
        memmove(texels[i], texels[clear >> i & 1 ? first_solid : (int)i], 3);
        texels[i][ALPHA] = UINT8_MAX;
    }
    stb_compress_dxt_block(block, texels[0], false, STB_DXT_HIGHQUAL);
    if (!clear) {
        return;
    }
    uint16_t found[2];
    memcpy(found, block, sizeof found);
    const uint16_t ends[2] = {MIN(found[0], found[1]), MAX(found[0], found[1])};
    uint32_t indices = 0;
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        uint32_t best = 0;
        for (uint32_t index = 1; index < 3; index++) {
            if (distance_to_mix(texels[i], ends, index) < distance_to_mix(texels[i], ends, best)) {
                best = index;
            }
        }
        indices |= (clear >> i & 1 ? 3 : best) << (2 * i);
    }
    memcpy(block, ends, sizeof ends);
    memcpy(block + sizeof ends, &indices, sizeof indices);
}

static void one_bc3(TexelSquare texels, uint8_t *block) {
    stb_compress_dxt_block(block, texels[0], true, STB_DXT_HIGHQUAL);
}

// BC3's colour, after four plain bits of alpha for each texel.
static void one_bc2(TexelSquare texels, uint8_t *block) {
    uint64_t alphas = 0;
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        alphas |= (uint64_t)((texels[i][ALPHA] + 8) / 17) << (4 * i);
    }
    one_bc3(texels, block);
    memcpy(block, &alphas, sizeof alphas);
}

// Signed values run from -127 to 127. They are encoded as 0 to 254, and the ends moved down after.
static void encode_channel(TexelSquare texels, size_t channel, bool is_signed, uint8_t *block) {
    uint8_t values[BLOCK_TEXELS];
    for (size_t i = 0; i < BLOCK_TEXELS; i++) {
        const uint8_t value = texels[i][channel];
        values[i] = (uint8_t)(value - (is_signed && value > INT8_MAX));
    }
    stb_compress_bc4_block(block, values);
    for (size_t end = 0; is_signed && end < 2; end++) {
        block[end] -= INT8_MAX;
    }
}

static void one_bc4(TexelSquare texels, uint8_t *block) {
    encode_channel(texels, 0, false, block);
}

static void one_bc4_signed(TexelSquare texels, uint8_t *block) {
    encode_channel(texels, 0, true, block);
}

static void one_bc5(TexelSquare texels, uint8_t *block) {
    encode_channel(texels, 0, false, block);
    encode_channel(texels, 1, false, block + HALF_BLOCK_BYTES);
}

static void one_bc5_signed(TexelSquare texels, uint8_t *block) {
    encode_channel(texels, 0, true, block);
    encode_channel(texels, 1, true, block + HALF_BLOCK_BYTES);
}

#define RUN_ENCODER(name, block_bytes)                                                             \
    void encode_##name(const BlockTexels *texels, size_t count, G_GNUC_UNUSED Effort effort,       \
                       uint8_t *blocks) {                                                          \
        for (size_t i = 0; i < count; i++) {                                                       \
            TexelSquare copy;                                                                      \
            memcpy(copy, texels[i].u8, sizeof copy);                                               \
            one_##name(copy, blocks + i * (block_bytes));                                          \
        }                                                                                          \
    }

RUN_ENCODER(bc1, 8)
RUN_ENCODER(bc2, 16)
RUN_ENCODER(bc3, 16)
RUN_ENCODER(bc4, 8)
RUN_ENCODER(bc4_signed, 8)
RUN_ENCODER(bc5, 16)
RUN_ENCODER(bc5_signed, 16)

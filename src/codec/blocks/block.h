// What the codecs of 4 x 4 blocks share. The Khronos Data Format Specification defines them all.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { BLOCK_SIDE = 4, BLOCK_TEXELS = 16 };

// RGBA, row by row from the top. Each decoder and encoder says which member it uses.
typedef union BlockTexels {
    uint8_t u8[BLOCK_TEXELS][4];
    uint16_t u16[BLOCK_TEXELS][4];
    float f32[BLOCK_TEXELS][4];
} BlockTexels;

// Any bytes are a block, so decoding cannot fail. A colour that the format lacks is 0, and alpha 1.
typedef void BlockDecoder(const uint8_t *block, BlockTexels *texels);

typedef enum Effort { EFFORT_FAST, EFFORT_BEST } Effort;

// Encodes a run of any length. A block's bytes depend on its own texels alone.
typedef void RunEncoder(const BlockTexels *texels, size_t count, Effort effort, uint8_t *blocks);

static inline uint32_t block_le32(const uint8_t *at) {
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static inline uint64_t block_le64(const uint8_t *at) {
    return block_le32(at) | (uint64_t)block_le32(at + 4) << 32;
}

static inline uint32_t block_be32(const uint8_t *at) {
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

static inline uint64_t block_be64(const uint8_t *at) {
    return (uint64_t)block_be32(at) << 32 | block_be32(at + 4);
}

static inline uint32_t bit_field(uint64_t bits, uint32_t first, uint32_t count) {
    return (uint32_t)(bits >> first) & ((1U << count) - 1);
}

// The low `count` bits, as a number in two's complement.
static inline int32_t sign_extend(uint32_t value, uint32_t count) {
    const uint32_t sign = 1U << (count - 1);
    return (int32_t)(value & (sign - 1)) - (int32_t)(value & sign);
}

// From 4 to 8 bits, repeating the high ones so that the largest value becomes 255.
static inline uint8_t widen_to_byte(uint32_t value, uint32_t count) {
    return (uint8_t)(value << (8 - count) | value >> (2 * count - 8));
}

// From -32767..32767 to 0..65535.
static inline uint16_t signed_to_unsigned(int32_t value) {
    return (uint16_t)(value + INT16_MAX + (value >= 0));
}

static inline void block_fill_black_u16(BlockTexels *texels) {
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        texels->u16[i][0] = texels->u16[i][1] = texels->u16[i][2] = 0;
        texels->u16[i][3] = UINT16_MAX;
    }
}

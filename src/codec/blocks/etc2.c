#include "codec/blocks/etc2.h"

#include "codec/blocks/eac.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

// Bits are numbered as in the specification: 63 is the high bit of the first byte.
enum { FLIP_BIT = 32, DIFFERENTIAL_BIT = 33, OPAQUE_BIT = 33 };
enum { TRANSPARENT_INDEX = 2 };

static const int32_t MODIFIERS[8][2] = {{2, 8},   {5, 17},  {9, 29},   {13, 42},
                                        {18, 60}, {24, 80}, {33, 106}, {47, 183}};
static const int32_t DISTANCES[8] = {3, 6, 11, 16, 23, 32, 41, 64};

// Four colours for each half of the block.
typedef struct EtcPalettes {
    uint8_t colors[2][4][4];
} EtcPalettes;

static void brighten(const uint8_t base[3], int32_t amount, uint8_t color[4]) {
    for (uint32_t c = 0; c < 3; c++) {
        color[c] = (uint8_t)CLAMP(base[c] + amount, 0, UINT8_MAX);
    }
    color[3] = UINT8_MAX;
}

void etc1_shades(const uint8_t base[3], uint32_t table, uint8_t shades[4][4]) {
    brighten(base, -MODIFIERS[table][1], shades[0]);
    brighten(base, -MODIFIERS[table][0], shades[1]);
    brighten(base, MODIFIERS[table][0], shades[2]);
    brighten(base, MODIFIERS[table][1], shades[3]);
}

static void unpack_444(uint32_t packed, uint8_t color[3]) {
    for (uint32_t c = 0; c < 3; c++) {
        color[c] = widen_to_byte(bit_field(packed, 8 - 4 * c, 4), 4);
    }
}

// The second half's channel in a differential block. A sum outside 5 bits marks another mode.
static uint32_t differential_sum(uint64_t bits, uint32_t channel) {
    const uint32_t byte = bit_field(bits, 56 - 8 * channel, 8);
    return (byte >> 3) + (uint32_t)sign_extend(byte, 3);
}

// The two modes of ETC1: each half has a colour, in four shades.
static EtcPalettes shade_palettes(uint64_t bits, bool is_differential, bool is_opaque) {
    uint8_t bases[2][3];
    for (uint32_t c = 0; c < 3; c++) {
        const uint32_t byte = bit_field(bits, 56 - 8 * c, 8);
        bases[0][c] = is_differential ? widen_to_byte(byte >> 3, 5) : widen_to_byte(byte >> 4, 4);
        bases[1][c] = is_differential ? widen_to_byte(differential_sum(bits, c), 5)
                                      : widen_to_byte(byte & 15, 4);
    }
    EtcPalettes palettes;
    for (uint32_t half = 0; half < 2; half++) {
        const int32_t *modifiers = MODIFIERS[bit_field(bits, 37 - 3 * half, 3)];
        brighten(bases[half], is_opaque ? modifiers[0] : 0, palettes.colors[half][0]);
        brighten(bases[half], modifiers[1], palettes.colors[half][1]);
        brighten(bases[half], -modifiers[0], palettes.colors[half][2]);
        brighten(bases[half], -modifiers[1], palettes.colors[half][3]);
    }
    return palettes;
}

// One colour, and three shades of another.
static EtcPalettes t_palettes(uint64_t bits) {
    uint8_t first[3], second[3];
    unpack_444(bit_field(bits, 59, 2) << 10 | bit_field(bits, 48, 10), first);
    unpack_444(bit_field(bits, 36, 12), second);
    const int32_t distance = DISTANCES[bit_field(bits, 34, 2) << 1 | bit_field(bits, 32, 1)];
    EtcPalettes palettes;
    brighten(first, 0, palettes.colors[0][0]);
    brighten(second, distance, palettes.colors[0][1]);
    brighten(second, 0, palettes.colors[0][2]);
    brighten(second, -distance, palettes.colors[0][3]);
    memcpy(palettes.colors[1], palettes.colors[0], sizeof palettes.colors[0]);
    return palettes;
}

// Two shades each of two colours, whose order holds one more bit of the distance.
static EtcPalettes h_palettes(uint64_t bits) {
    const uint32_t packed[2] = {
        bit_field(bits, 56, 7) << 5 | bit_field(bits, 51, 2) << 3 | bit_field(bits, 47, 3),
        bit_field(bits, 35, 12),
    };
    const int32_t distance = DISTANCES[bit_field(bits, 34, 1) << 2 | bit_field(bits, 32, 1) << 1 |
                                       (packed[0] >= packed[1])];
    EtcPalettes palettes;
    for (uint32_t i = 0; i < 2; i++) {
        uint8_t base[3];
        unpack_444(packed[i], base);
        brighten(base, distance, palettes.colors[0][2 * i]);
        brighten(base, -distance, palettes.colors[0][2 * i + 1]);
    }
    memcpy(palettes.colors[1], palettes.colors[0], sizeof palettes.colors[0]);
    return palettes;
}

// A gradient through the colours at (0, 0), (4, 0) and (0, 4).
static void decode_planar(uint64_t bits, BlockTexels *texels) {
    static const uint32_t sizes[3] = {6, 7, 6};
    const uint32_t stored[3][3] = {
        {bit_field(bits, 57, 6), bit_field(bits, 34, 5) << 1 | bit_field(bits, 32, 1),
         bit_field(bits, 13, 6)},
        {bit_field(bits, 56, 1) << 6 | bit_field(bits, 49, 6), bit_field(bits, 25, 7),
         bit_field(bits, 6, 7)},
        {bit_field(bits, 48, 1) << 5 | bit_field(bits, 43, 2) << 3 | bit_field(bits, 39, 3),
         bit_field(bits, 19, 6), bit_field(bits, 0, 6)},
    };
    memset(texels->u8, UINT8_MAX, sizeof texels->u8);
    for (uint32_t c = 0; c < 3; c++) {
        const int32_t origin = widen_to_byte(stored[c][0], sizes[c]);
        const int32_t across = widen_to_byte(stored[c][1], sizes[c]) - origin;
        const int32_t down = widen_to_byte(stored[c][2], sizes[c]) - origin;
        for (int32_t i = 0; i < BLOCK_TEXELS; i++) {
            const int32_t sum = 4 * origin + i % BLOCK_SIDE * across + i / BLOCK_SIDE * down + 2;
            texels->u8[i][c] = (uint8_t)CLAMP(sum / 4, 0, UINT8_MAX);
        }
    }
}

static void decode_colors(uint64_t bits, bool is_differential, bool is_opaque,
                          BlockTexels *texels) {
    EtcPalettes palettes;
    if (is_differential && differential_sum(bits, 0) > 31) {
        palettes = t_palettes(bits);
    } else if (is_differential && differential_sum(bits, 1) > 31) {
        palettes = h_palettes(bits);
    } else if (is_differential && differential_sum(bits, 2) > 31) {
        decode_planar(bits, texels);
        return;
    } else {
        palettes = shade_palettes(bits, is_differential, is_opaque);
    }
    if (!is_opaque) {
        memset(palettes.colors[0][TRANSPARENT_INDEX], 0, 4);
        memset(palettes.colors[1][TRANSPARENT_INDEX], 0, 4);
    }
    const bool halves_are_stacked = bit_field(bits, FLIP_BIT, 1);
    for (uint32_t y = 0; y < BLOCK_SIDE; y++) {
        for (uint32_t x = 0; x < BLOCK_SIDE; x++) {
            const uint32_t at = x * BLOCK_SIDE + y, half = (halves_are_stacked ? y : x) / 2;
            const uint32_t index = bit_field(bits, 16 + at, 1) << 1 | bit_field(bits, at, 1);
            memcpy(texels->u8[y * BLOCK_SIDE + x], palettes.colors[half][index], 4);
        }
    }
}

void etc2_rgb_decode(const uint8_t *block, BlockTexels *texels) {
    const uint64_t bits = block_be64(block);
    decode_colors(bits, bit_field(bits, DIFFERENTIAL_BIT, 1), true, texels);
}

void etc2_rgb_a1_decode(const uint8_t *block, BlockTexels *texels) {
    const uint64_t bits = block_be64(block);
    decode_colors(bits, true, bit_field(bits, OPAQUE_BIT, 1), texels);
}

void etc2_rgba_decode(const uint8_t *block, BlockTexels *texels) {
    etc2_rgb_decode(block + 8, texels);
    eac_decode_alpha(block, texels);
}

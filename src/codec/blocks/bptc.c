#include "codec/blocks/bptc.h"

#include <glib.h>

// clang-format off
const uint32_t BPTC_TWO_SUBSETS[64] = {
    0x50505050, 0x40404040, 0x54545454, 0x54505040, 0x50404000, 0x55545450, 0x55545040, 0x54504000,
    0x50400000, 0x55555450, 0x55544000, 0x54400000, 0x55555440, 0x55550000, 0x55555500, 0x55000000,
    0x55150100, 0x00004054, 0x15010000, 0x00405054, 0x00004050, 0x15050100, 0x05010000, 0x40505054,
    0x00404050, 0x05010100, 0x14141414, 0x05141450, 0x01155440, 0x00555500, 0x15014054, 0x05414150,
    0x44444444, 0x55005500, 0x11441144, 0x05055050, 0x05500550, 0x11114444, 0x41144114, 0x44111144,
    0x15055054, 0x01055040, 0x05041050, 0x05455150, 0x14414114, 0x50050550, 0x41411414, 0x00141400,
    0x00041504, 0x00105410, 0x10541000, 0x04150400, 0x50410514, 0x41051450, 0x05415014, 0x14054150,
    0x41050514, 0x41505014, 0x40011554, 0x54150140, 0x50505500, 0x00555050, 0x15151010, 0x54540404,
};
const uint32_t BPTC_THREE_SUBSETS[64] = {
    0xAA685050, 0x6A5A5040, 0x5A5A4200, 0x5450A0A8, 0xA5A50000, 0xA0A05050, 0x5555A0A0, 0x5A5A5050,
    0xAA550000, 0xAA555500, 0xAAAA5500, 0x90909090, 0x94949494, 0xA4A4A4A4, 0xA9A59450, 0x2A0A4250,
    0xA5945040, 0x0A425054, 0xA5A5A500, 0x55A0A0A0, 0xA8A85454, 0x6A6A4040, 0xA4A45000, 0x1A1A0500,
    0x0050A4A4, 0xAAA59090, 0x14696914, 0x69691400, 0xA08585A0, 0xAA821414, 0x50A4A450, 0x6A5A0200,
    0xA9A58000, 0x5090A0A8, 0xA8A09050, 0x24242424, 0x00AA5500, 0x24924924, 0x24499224, 0x50A50A50,
    0x500AA550, 0xAAAA4444, 0x66660000, 0xA5A0A5A0, 0x50A050A0, 0x69286928, 0x44AAAA44, 0x66666600,
    0xAA444444, 0x54A854A8, 0x95809580, 0x96969600, 0xA85454A8, 0x80959580, 0xAA141414, 0x96960000,
    0xAAAA1414, 0xA05050A0, 0xA0A5A5A0, 0x96000000, 0x40804080, 0xA9A8A9A8, 0xAAAAAA44, 0x2A4A5254,
};

// The first subset's anchor is always texel 0.
static const uint8_t SECOND_ANCHOR_OF_TWO[64] = {
    15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15,
    15,  2,  8,  2,  2,  8,  8, 15,  2,  8,  2,  2,  8,  8,  2,  2,
    15, 15,  6,  8,  2,  8, 15, 15,  2,  8,  2,  2,  2, 15, 15,  6,
     6,  2,  6,  8, 15, 15,  2,  2, 15, 15, 15, 15, 15,  2,  2, 15,
};
static const uint8_t SECOND_ANCHOR_OF_THREE[64] = {
     3,  3, 15, 15,  8,  3, 15, 15,  8,  8,  6,  6,  6,  5,  3,  3,
     3,  3,  8, 15,  3,  3,  6, 10,  5,  8,  8,  6,  8,  5, 15, 15,
     8, 15,  3,  5,  6, 10,  8, 15, 15,  3, 15,  5, 15, 15, 15, 15,
     3, 15,  5,  5,  5,  8,  5, 10,  5, 10,  8, 13, 15, 12,  3,  3,
};
static const uint8_t THIRD_ANCHOR_OF_THREE[64] = {
    15,  8,  8,  3, 15, 15,  3,  8, 15, 15, 15, 15, 15, 15, 15,  8,
    15,  8, 15,  3, 15,  8, 15,  8,  3, 15,  6, 10, 15, 15, 10,  8,
    15,  3, 15, 10, 10,  8,  9, 10,  6, 15,  8, 15,  3,  6,  6,  8,
    15,  3, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15,  3, 15, 15,  8,
};
// clang-format on

static const uint8_t WEIGHTS_BY_INDEX_BITS[5][16] = {
    [2] = {0, 21, 43, 64},
    [3] = {0, 9, 18, 27, 37, 46, 55, 64},
    [4] = {0, 4, 9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64},
};

BptcPartition bptc_partition(uint32_t subset_count, uint32_t number) {
    BptcPartition partition = {.subset_count = subset_count};
    if (subset_count == 2) {
        partition.subsets = BPTC_TWO_SUBSETS[number];
        partition.anchors[1] = SECOND_ANCHOR_OF_TWO[number];
    } else if (subset_count == 3) {
        partition.subsets = BPTC_THREE_SUBSETS[number];
        partition.anchors[1] = MIN(SECOND_ANCHOR_OF_THREE[number], THIRD_ANCHOR_OF_THREE[number]);
        partition.anchors[2] = MAX(SECOND_ANCHOR_OF_THREE[number], THIRD_ANCHOR_OF_THREE[number]);
    }
    return partition;
}

void bptc_take_weights(BptcBits *bits, const BptcPartition *partition, uint32_t index_bits,
                       uint8_t weights[BLOCK_TEXELS]) {
    uint64_t indices = bptc_take_long(bits, BLOCK_TEXELS * index_bits - partition->subset_count);
    // With each anchor's high bit put back, as 0, all indices have one size.
    for (uint32_t i = 0; i < partition->subset_count; i++) {
        const uint64_t below = (UINT64_C(1) << ((partition->anchors[i] + 1U) * index_bits - 1)) - 1;
        indices = (indices & below) | (indices & ~below) << 1;
    }
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++, indices >>= index_bits) {
        weights[i] = WEIGHTS_BY_INDEX_BITS[index_bits][bit_field(indices, 0, index_bits)];
    }
}

void bptc_put_indices(BptcBits *bits, const BptcPartition *partition, uint32_t index_bits,
                      uint64_t nibbles) {
    // Closes the gaps between neighbours, then between pairs, fours and eights.
    static const uint64_t LOW_HALVES[] = {0x0F0F0F0F0F0F0F0F, 0x00FF00FF00FF00FF,
                                          0x0000FFFF0000FFFF, 0x00000000FFFFFFFF};
    uint64_t indices = nibbles;
    for (uint32_t i = 0; i < G_N_ELEMENTS(LOW_HALVES); i++) {
        indices = (indices & LOW_HALVES[i]) | (indices & ~LOW_HALVES[i]) >> ((4 - index_bits) << i);
    }
    for (uint32_t i = partition->subset_count; i-- > 0;) {
        const uint64_t below = (UINT64_C(1) << ((partition->anchors[i] + 1U) * index_bits - 1)) - 1;
        indices = (indices & below) | (indices >> 1 & ~below);
    }
    bptc_put(bits, indices, BLOCK_TEXELS * index_bits - partition->subset_count);
}

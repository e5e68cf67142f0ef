#include "codec/blocks/bc7.h"

#include "codec/blocks/bc7_modes.h"
#include "codec/blocks/bptc.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

static void take_endpoints(BptcBits *bits, const Bc7Mode *mode, uint8_t endpoints[6][4]) {
    const uint32_t count = 2U * mode->subsets, channels = mode->alpha_bits ? 4 : 3;
    for (uint32_t c = 0; c < channels; c++) {
        for (uint32_t i = 0; i < count; i++) {
            endpoints[i][c] = (uint8_t)bptc_take(bits, c < 3 ? mode->color_bits : mode->alpha_bits);
        }
    }
    const uint32_t low_bits = mode->low_bit != LOW_BIT_NONE;
    uint32_t low = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (mode->low_bit != LOW_BIT_PER_SUBSET || i % 2 == 0) {
            low = bptc_take(bits, low_bits);
        }
        for (uint32_t c = 0; c < channels; c++) {
            const uint32_t size = (c < 3 ? mode->color_bits : mode->alpha_bits) + low_bits;
            endpoints[i][c] = widen_to_byte((uint32_t)endpoints[i][c] << low_bits | low, size);
        }
        if (channels == 3) {
            endpoints[i][3] = UINT8_MAX;
        }
    }
}

// With 16 bits for each channel, one multiplication weights all four.
static uint64_t spread_channels(const uint8_t color[4]) {
    return color[0] | (uint64_t)color[1] << 16 | (uint64_t)color[2] << 32 |
           (uint64_t)color[3] << 48;
}

static inline uint64_t mix_channels(const uint64_t ends[2], uint32_t weight) {
    return (ends[0] * (64 - weight) + ends[1] * weight + UINT64_C(0x0020002000200020)) >> 6;
}

void bc7_decode(const uint8_t *block, BlockTexels *texels) {
    if (block[0] == 0) {
        memset(texels->u8, 0, sizeof texels->u8);
        return;
    }
    const uint32_t mode_number = (uint32_t)g_bit_nth_lsf(block[0], -1);
    const Bc7Mode *mode = &BC7_MODES[mode_number];
    BptcBits bits = bptc_bits(block);
    bptc_take(&bits, mode_number + 1);
    const BptcPartition partition =
        bptc_partition(mode->subsets, bptc_take(&bits, mode->partition_bits));
    const uint32_t rotation = bptc_take(&bits, mode->rotation_bits);
    const bool swaps_indices = bptc_take(&bits, mode->selector_bits);

    uint8_t endpoints[6][4] = {{0}};
    take_endpoints(&bits, mode, endpoints);
    uint64_t ends[6] = {0};
    for (uint32_t i = 0; i < 2U * mode->subsets; i++) {
        ends[i] = spread_channels(endpoints[i]);
    }

    uint8_t weights[BLOCK_TEXELS] = {0}, alpha_weights[BLOCK_TEXELS] = {0};
    bptc_take_weights(&bits, &partition, mode->index_bits, swaps_indices ? alpha_weights : weights);
    if (mode->second_index_bits) {
        bptc_take_weights(&bits, &partition, mode->second_index_bits,
                          swaps_indices ? weights : alpha_weights);
    }
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        const uint64_t mixed =
            mix_channels(&ends[2 * bit_field(partition.subsets, 2 * i, 2)], weights[i]);
        for (uint32_t c = 0; c < 4; c++) {
            texels->u8[i][c] = (uint8_t)(mixed >> 16 * c);
        }
    }
    if (mode->second_index_bits) {
        // A rotation swaps alpha with red, green or blue.
        const uint32_t channel = rotation ? rotation - 1 : 3;
        for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
            texels->u8[i][3] = texels->u8[i][channel];
            texels->u8[i][channel] = (uint8_t)(mix_channels(ends, alpha_weights[i]) >> 48);
        }
    }
}

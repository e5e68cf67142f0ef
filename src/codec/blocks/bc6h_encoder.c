#include "codec/blocks/bc6h_encoder.h"

#include "codec/blocks/bptc.h"

#include <glib.h>
#include <string.h>

static uint32_t half_bits(float value) {
    const float scaled = (value > 0 ? MIN(value, 65504.0F) : 0) * 0x1p-112F;
    uint32_t bits;
    memcpy(&bits, &scaled, sizeof bits);
    return (bits + 0x1000) >> 13;
}

// One subset with whole 10-bit endpoints, both at the block's mean.
static void encode_block(const BlockTexels *texels, uint8_t *block) {
    uint32_t sums[3] = {0};
    for (uint32_t i = 0; i < 3 * BLOCK_TEXELS; i++) {
        sums[i % 3] += half_bits(texels->f32[i / 3][i % 3]);
    }
    BptcBits bits = {0};
    bptc_put(&bits, 3, 5);
    for (uint32_t i = 0; i < 6; i++) {
        bptc_put(&bits, sums[i % 3] / BLOCK_TEXELS / 31, 10);
    }
    bptc_put(&bits, 0, 63);
    bptc_store(bits, block);
}

void encode_bc6h(const BlockTexels *texels, size_t count, G_GNUC_UNUSED Effort effort,
                 uint8_t *blocks) {
    for (size_t i = 0; i < count; i++) {
        encode_block(&texels[i], blocks + i * BPTC_BLOCK_BYTES);
    }
}

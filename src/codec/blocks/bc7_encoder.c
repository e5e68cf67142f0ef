#include "codec/blocks/bc7_encoder.h"

#include "codec/blocks/bptc.h"

#include <glib.h>

// Mode 5, with the block's mean colour.
static void encode_block(const BlockTexels *texels, uint8_t *block) {
    uint32_t sums[4] = {0};
    for (uint32_t i = 0; i < 4 * BLOCK_TEXELS; i++) {
        sums[i % 4] += texels->u8[i / 4][i % 4];
    }
    BptcBits bits = {0};
    bptc_put(&bits, 1 << 5, 8);
    for (uint32_t c = 0; c < 3; c++) {
        const uint32_t value = sums[c] / BLOCK_TEXELS, near = value >> 1;
        bptc_put(&bits, near, 7);
        bptc_put(&bits, near + value - widen_to_byte(near, 7), 7);
    }
    bptc_put(&bits, sums[3] / BLOCK_TEXELS * 0x101, 16);
    bptc_put(&bits, 0x2AAAAAAB, 31);
    bptc_put(&bits, 0, 31);
    bptc_store(bits, block);
}

void encode_bc7(const BlockTexels *texels, size_t count, G_GNUC_UNUSED Effort effort,
                uint8_t *blocks) {
    for (size_t i = 0; i < count; i++) {
        encode_block(&texels[i], blocks + i * BPTC_BLOCK_BYTES);
    }
}

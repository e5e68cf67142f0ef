#include "codec/blocks/bptc_encoder/bc6h_pack.h"

#include "codec/blocks/bptc.h"

void bc6h_pack(const Bc6hFields *fields, uint8_t *block) {
    const Bc6hMode *mode = &BC6H_MODES[fields->mode];
    uint32_t stored[COMPONENT_COUNT];
    for (uint32_t i = 0; i < COMPONENT_COUNT; i++) {
        stored[i] = fields->codes[i] - (i >= R1 && mode->delta_bits[0] ? fields->codes[i % 3] : 0);
    }
    BptcBits bits = {0};
    bptc_put(&bits, fields->mode, fields->mode < 2 ? 2 : 5);
    for (const BitRun *run = mode->runs; run->count; run++) {
        bptc_put(&bits, stored[run->component] >> run->first_bit, run->count);
    }
    if (mode->subsets == 2) {
        bptc_put(&bits, fields->partition, BC6H_PARTITION_BITS);
    }
    const BptcPartition partition = bptc_partition(mode->subsets, fields->partition);
    bptc_put_indices(&bits, &partition, bc6h_index_bits(mode->subsets), fields->indices);
    bptc_store(bits, block);
}

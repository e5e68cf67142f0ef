#include "codec/blocks/bc6h_encoder.h"

#include "codec/blocks/bptc_encoder/avx2.h"
#include "codec/blocks/bptc_encoder/portable.h"

void encode_bc6h(const BlockTexels *texels, size_t count, Effort effort, uint8_t *blocks) {
    const BptcPath *avx2 = bptc_avx2_path();
    (avx2 ? avx2 : bptc_portable_path())->bc6h(texels, count, effort, blocks);
}

// The encoders with eight lanes.
#include "codec/blocks/bptc_encoder/avx2.h"

#ifdef __x86_64__

#define LANES_ARE_AVX2
#include "codec/blocks/bptc_encoder/bc6h_search.h"
#include "codec/blocks/bptc_encoder/bc7_search.h"

const BptcPath *bptc_avx2_path(void) {
    static const BptcPath PATH = {.bc7 = bc7_encode_run, .bc6h = bc6h_encode_run};
    return __builtin_cpu_supports("avx2") ? &PATH : NULL;
}

#else

const BptcPath *bptc_avx2_path(void) {
    return NULL;
}

#endif

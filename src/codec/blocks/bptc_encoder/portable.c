// The encoders with four lanes, for any processor.
#include "codec/blocks/bptc_encoder/portable.h"

#include "codec/blocks/bptc_encoder/bc6h_search.h"
#include "codec/blocks/bptc_encoder/bc7_search.h"

const BptcPath *bptc_portable_path(void) {
    static const BptcPath PATH = {.bc7 = bc7_encode_run, .bc6h = bc6h_encode_run};
    return &PATH;
}

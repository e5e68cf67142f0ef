#pragma once

#include "codec/blocks/bptc_encoder/path.h"

// NULL where the CPU lacks AVX2.
const BptcPath *bptc_avx2_path(void);

// The fast kernel.
#pragma once

#include "mip/kernel.h"

// NULL where the CPU lacks AVX2 or FMA.
const Kernel *kernel_avx2(void);

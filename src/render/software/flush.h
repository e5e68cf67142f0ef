// llvmpipe's other threads rasterise only what was flushed, and would wait for the frame's end.
#pragma once

#include "gpu/context.h"

// A GPU gains nothing, and Zink 22.3 takes a fence that directly follows a flush for passed.
static inline void start_rasterising(void) {
    if (gpu_info()->is_software) {
        gpu_flush();
    }
}

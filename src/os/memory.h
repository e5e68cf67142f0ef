// Large blocks of memory.
#pragma once

#include <stddef.h>

// Aligned for SIMD, and on huge pages when large. NULL when memory is short. free releases it.
void *allocate_pixels(size_t size);

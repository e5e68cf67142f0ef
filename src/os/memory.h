// Large blocks of memory.
#pragma once

#include <stddef.h>

// Aligned for SIMD, and on huge pages when large. NULL when memory is short. free releases it.
void *allocate_pixels(size_t size);

// As g_try_realloc, but on huge pages when large. g_free releases it.
void *reallocate_large(void *block, size_t size);

// Before a library takes about so many bytes with malloc, and fills them. If it gets the same
// addresses, as it mostly does, they are huge pages too.
void expect_large_allocation(size_t size);

// Large blocks of memory. What is said of huge pages holds for Linux.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Aligned to 16 bytes at least, and on huge pages when large. NULL when memory is short. free
// releases it.
void *allocate_pixels(size_t size);

// As g_try_realloc, but on huge pages when large. g_free releases it.
void *reallocate_large(void *block, size_t size);

// Faults in a fresh block on all cores, before one thread fills it. Its contents are lost.
void touch_large(void *block, size_t size);

// Round a call in which a library takes about so many bytes with malloc, and fills them. If it gets
// the addresses that are made ready, as it mostly does, they are huge pages too. The second is to
// be called if the first gave true.
bool expect_large_allocation(size_t size);
void end_large_allocation(void);

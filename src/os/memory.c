#include "os/memory.h"

#include <stdbool.h>
#include <stdlib.h>
#include <sys/mman.h>

void *allocate_pixels(size_t size) {
    enum { HUGE_PAGE = 2 << 20 };
    const bool is_large = size >= HUGE_PAGE;
    void *block = NULL;
    if (posix_memalign(&block, is_large ? HUGE_PAGE : 64, size) != 0) {
        return NULL;
    }
    if (is_large) {
        // Faulting in 4 KiB pages takes longer than most of the loops that fill them.
        madvise(block, size, MADV_HUGEPAGE);
    }
    return block;
}

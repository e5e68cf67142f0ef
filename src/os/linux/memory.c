#include "os/memory.h"

#include "os/parallel.h"

#include <glib.h>
#include <malloc.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { PAGE = 4096, HUGE_PAGE = 2 << 20 };

void *allocate_pixels(size_t size) {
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

void *reallocate_large(void *block, size_t size) {
    char *moved = g_try_realloc(block, MAX(size, 1));
    if (moved && size >= HUGE_PAGE) {
        const size_t into_page = (uintptr_t)moved % PAGE;
        madvise(moved - into_page, size + into_page, MADV_HUGEPAGE);
    }
    return moved;
}

static void touch_pages(void *block, size_t begin, size_t end) {
    for (size_t at = begin; at < end; at += PAGE) {
        ((volatile char *)block)[at] = 0;
    }
}

void touch_large(void *block, size_t size) {
    enum { LEAST_WORTH = 16 << 20 };
    if (size >= LEAST_WORTH) {
        parallel_for(size, 2 * HUGE_PAGE, touch_pages, block);
    }
}

// The block that is freed here stays at the top of the heap, marked, for the next to take.
bool expect_large_allocation(size_t size) {
    // What is freed in the middle of the heap stays with the process, so the largest are left out.
    enum { MOST_ON_HEAP = 128 << 20 };
    const size_t padded = size + 2 * HUGE_PAGE;
    if (size < HUGE_PAGE || padded >= MOST_ON_HEAP) {
        return false;
    }
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, 2 * MOST_ON_HEAP);
    void *block = NULL;
    if (posix_memalign(&block, PAGE, padded) == 0) {
        madvise(block, padded, MADV_HUGEPAGE);
        touch_large(block, size);
        free(block);
    }
    return true;
}

// Setting any of these stops glibc from raising its limits as it goes, so they get its highest.
void end_large_allocation(void) {
    enum { USUAL_MAPPINGS = 65536, LEAST_MAPPED = 32 << 20 };
    mallopt(M_MMAP_MAX, USUAL_MAPPINGS);
    mallopt(M_MMAP_THRESHOLD, LEAST_MAPPED);
    mallopt(M_TRIM_THRESHOLD, 2 * LEAST_MAPPED);
}

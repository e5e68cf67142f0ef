// Windows gives large pages only to a user with a special right, so these are all plain.
#include "os/memory.h"

#include <glib.h>
#include <stdlib.h>

// What _aligned_malloc gives could not go to free, and malloc's 16 bytes are enough.
void *allocate_pixels(size_t size) {
    return malloc(MAX(size, 1));
}

void *reallocate_large(void *block, size_t size) {
    return g_try_realloc(block, MAX(size, 1));
}

void touch_large(G_GNUC_UNUSED void *block, G_GNUC_UNUSED size_t size) {
}

bool expect_large_allocation(G_GNUC_UNUSED size_t size) {
    return false;
}

void end_large_allocation(void) {
}

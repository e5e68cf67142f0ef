// Preloaded into mipwalk, this prints on exit how often the program, GLib or libc allocated.
// The driver's own allocations are not ours to avoid, and are left out.
#include <dlfcn.h>
#include <link.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

// NOLINTBEGIN(bugprone-reserved-identifier): glibc's names for its own allocator
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);
// NOLINTEND(bugprone-reserved-identifier)

static atomic_ulong allocations;

static void count_for(void *caller) {
    struct dl_find_object object;
    if (_dl_find_object(caller, &object) == 0) {
        const char *name = object.dlfo_link_map->l_name; // empty for the program itself
        allocations += !name[0] || strstr(name, "libglib") || strstr(name, "libc.so");
    }
}

void *malloc(size_t size) {
    count_for(__builtin_return_address(0));
    return __libc_malloc(size);
}

void *calloc(size_t count, size_t size) {
    count_for(__builtin_return_address(0));
    return __libc_calloc(count, size);
}

void *realloc(void *memory, size_t size) {
    count_for(__builtin_return_address(0));
    return __libc_realloc(memory, size);
}

__attribute__((destructor)) static void report(void) {
    fprintf(stderr, "allocations: %lu\n", allocations);
}

// Linked into sanitizer builds. Mesa's drivers keep their globals for the life of the process;
// once a driver is unloaded, LeakSanitizer can no longer see that and reports them.
#include <dlfcn.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's name is reserved
int dlclose(void *handle) {
    (void)handle;
    return 0;
}

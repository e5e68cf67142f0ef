// Linked into sanitizer builds. Mesa's drivers keep their globals for the life of the process;
// once a driver is unloaded, LeakSanitizer can no longer see that and reports them.
#include <dlfcn.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's name is reserved
int dlclose(void *handle) {
    (void)handle;
    return 0;
}

// LeakSanitizer guesses where a loaded module's thread-local storage lies. For Mesa's it now and
// then guesses wrong, depending on the heap's layout, and crashes at exit.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
const char *__asan_default_options(void);
// NOLINTNEXTLINE(bugprone-reserved-identifier)
const char *__asan_default_options(void) {
    return "intercept_tls_get_addr=0";
}

#include "os/library.h"

#include <dlfcn.h>
#include <string.h>

Library *library_open(const char *name, int version, Error *error) {
    g_autofree char *file = g_strdup_printf("lib%s.so.%d", name, version);
    Library *library = dlopen(file, RTLD_LAZY | RTLD_LOCAL);
    if (!library) {
        error_set(error, "%s; install the package lib%s%d", dlerror(), name, version);
    }
    return library;
}

LibraryFunction *library_function(Library *library, const char *name) {
    // ISO C has no cast from data to a function, though POSIX promises that they are alike.
    void *address = dlsym(library, name);
    LibraryFunction *function = NULL;
    memcpy(&function, &address, sizeof function);
    return function;
}

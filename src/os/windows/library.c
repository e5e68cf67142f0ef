#include "os/library.h"

#include "os/data_dir.h"
#include "os/windows/win32.h"

// Only from beside the program, so that no DLL among the user's files is ever run.
Library *library_open(const char *name, G_GNUC_UNUSED int version, Error *error) {
    g_autofree char *file = g_strdup_printf("lib%s.dll", name);
    g_autofree char *path = data_beside_program(file);
    g_autofree wchar_t *wide = win32_path(path);
    HMODULE library =
        LoadLibraryExW(wide, NULL, LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR | LOAD_LIBRARY_SEARCH_SYSTEM32);
    if (!library) {
        error_set(error, "%s is missing or damaged; unpack or install mipwalk again", path);
    }
    return (Library *)library;
}

LibraryFunction *library_function(Library *library, const char *name) {
    return (LibraryFunction *)GetProcAddress((HMODULE)library, name);
}

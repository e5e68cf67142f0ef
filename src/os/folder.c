#include "os/folder.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

GPtrArray *folder_list(const char *path, Error *error) {
    struct dirent **entries = NULL;
    const int count = access(path, X_OK) == 0 ? scandir(path, &entries, NULL, versionsort) : -1;
    if (count < 0) {
        error_set(error, "%s: cannot read the folder: %s", path, g_strerror(errno));
        return NULL;
    }
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (!g_str_equal(name, ".") && !g_str_equal(name, "..")) {
            g_ptr_array_add(names, g_strdup(name));
        }
        free(entries[i]);
    }
    free(entries);
    return names;
}

bool folder_make(const char *path, Error *error) {
    return g_mkdir_with_parents(path, 0777) == 0 ||
           FAIL(error, "%s: cannot make the folder: %s", path, g_strerror(errno));
}

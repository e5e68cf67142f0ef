#include "os/folder.h"

#include "base/text.h"
#include "os/disk.h"

GPtrArray *folder_list(const char *path, Error *error) {
    g_autofree char **found = disk_list(path);
    if (!found) {
        error_set(error, "%s: cannot read the folder: %s", path, disk_failure());
        return NULL;
    }
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (char **name = found; *name; name++) {
        g_ptr_array_add(names, *name);
    }
    g_ptr_array_sort(names, text_compare_numbered_at);
    return names;
}

bool folder_make(const char *path, Error *error) {
    g_autofree char *name = disk_name(path);
    return g_mkdir_with_parents(name, 0777) == 0 ||
           FAIL(error, "%s: cannot make the folder: %s", path, disk_failure());
}

char *folder_make_temporary(void) {
    g_autofree char *path = g_dir_make_tmp("mipwalk-XXXXXX", NULL);
    return path ? disk_with_slashes(path) : NULL;
}

char *folder_of_user(UserFolder which) {
    switch (which) {
    case FOLDER_HOME: return disk_with_slashes(g_get_home_dir());
    case FOLDER_STATE: return disk_with_slashes(g_get_user_state_dir());
    default: return disk_with_slashes(g_get_user_cache_dir());
    }
}

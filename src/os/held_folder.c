#include "os/held_folder.h"

#include "os/disk.h"
#include "os/file.h"
#include "os/links.h"
#include "os/path.h"

#include <glib/gstdio.h>
#include <string.h>

struct HeldFolder {
    char *path;
    int lock;
};

HeldFolder *held_folder_take(const char *path) {
    g_autofree char *link = link_text(path);
    g_autofree char *lock_path = path_in(path, "lock");
    const int lock = !link && file_is_folder(path) ? disk_lock(lock_path) : -1;
    if (lock < 0) {
        return NULL;
    }
    HeldFolder *folder = g_new(HeldFolder, 1);
    *folder = (HeldFolder){.path = g_strdup(path), .lock = lock};
    return folder;
}

HeldFolder *held_folder_create(const char *prefix, Error *error) {
    static const char unique[] = "XXXXXX";
    g_autofree char *pattern = g_strconcat(prefix, unique, NULL);
    g_autofree char *parent = g_path_get_dirname(pattern);
    g_autofree char *name = disk_name(pattern);
    g_autofree char *parent_name = disk_name(parent);
    const bool is_made = g_mkdir_with_parents(parent_name, 0700) == 0 && g_mkdtemp(name);
    g_autofree char *path = g_strconcat(prefix, name + strlen(name) - strlen(unique), NULL);
    HeldFolder *folder = is_made ? held_folder_take(path) : NULL;
    if (!folder) {
        error_set(error, "%s: cannot write: %s", parent, disk_failure());
    }
    return folder;
}

const char *held_folder_path(const HeldFolder *folder) {
    return folder->path;
}

void held_folder_release(HeldFolder *folder) {
    if (folder) {
        g_close(folder->lock, NULL);
        g_free(folder->path);
        g_free(folder);
    }
}

void held_folder_remove(HeldFolder *folder) {
    if (!folder) {
        return;
    }
    g_autofree char *path = g_strdup(folder->path);
    g_auto(GStrv) names = disk_list(path);
    for (char **name = names; names && *name; name++) {
        g_autofree char *file = path_in(path, *name);
        file_remove(file);
    }
    // First, since NFS keeps a deleted file in its folder for as long as it is open.
    held_folder_release(folder);
    file_remove(path);
}

#include "os/held_folder.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

struct HeldFolder {
    char *path;
    int lock;
};

HeldFolder *held_folder_take(const char *path) {
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISDIR(status.st_mode)) {
        return NULL;
    }
    g_autofree char *lock_path = g_build_filename(path, "lock", NULL);
    const int lock = open(lock_path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600);
    if (lock < 0) {
        return NULL;
    }
    // Any other failure is a file system without locks, where a folder must still be usable.
    if (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(lock);
        return NULL;
    }
    HeldFolder *folder = g_new(HeldFolder, 1);
    *folder = (HeldFolder){.path = g_strdup(path), .lock = lock};
    return folder;
}

HeldFolder *held_folder_create(const char *prefix, Error *error) {
    g_autofree char *path = g_strconcat(prefix, "XXXXXX", NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    const bool is_made = g_mkdir_with_parents(parent, 0700) == 0 && g_mkdtemp(path);
    HeldFolder *folder = is_made ? held_folder_take(path) : NULL;
    if (!folder) {
        error_set(error, "%s: cannot write: %s", parent, g_strerror(errno));
    }
    return folder;
}

const char *held_folder_path(const HeldFolder *folder) {
    return folder->path;
}

void held_folder_release(HeldFolder *folder) {
    if (folder) {
        close(folder->lock);
        g_free(folder->path);
        g_free(folder);
    }
}

void held_folder_remove(HeldFolder *folder) {
    if (!folder) {
        return;
    }
    g_autofree char *path = g_strdup(folder->path);
    g_autoptr(GDir) files = g_dir_open(path, 0, NULL);
    for (const char *name; files && (name = g_dir_read_name(files));) {
        g_autofree char *file = g_build_filename(path, name, NULL);
        unlink(file);
    }
    // First, since NFS keeps a deleted file in its folder for as long as it is open.
    held_folder_release(folder);
    rmdir(path);
}

#include "os/replacing.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

FILE *replacing_create(char *name) {
    const int descriptor = g_mkstemp_full(name, O_WRONLY | O_CLOEXEC, 0666);
    return descriptor >= 0 ? fdopen(descriptor, "wb") : NULL;
}

bool replacing_may_write(const char *path) {
    return access(path, W_OK) == 0;
}

// In a sticky folder, such as /tmp, a file is replaced only by its owner or the folder's.
bool replacing_is_guarded(const char *path) {
    g_autofree char *folder_path = g_path_get_dirname(path);
    struct stat file, folder;
    if (stat(path, &file) != 0 || stat(folder_path, &folder) != 0 || !(folder.st_mode & S_ISVTX)) {
        return false;
    }
    const uid_t user = geteuid();
    return user != 0 && user != file.st_uid && user != folder.st_uid;
}

void replacing_copy_permissions(FILE *stream, G_GNUC_UNUSED const char *path,
                                const char *old_path) {
    static const char access_list[] = "system.posix_acl_access";
    const int descriptor = fileno(stream);
    struct stat old;
    if (stat(old_path, &old) != 0) {
        return;
    }
    char entries[4096];
    fchmod(descriptor, old.st_mode & 0777);
    const ssize_t size = getxattr(old_path, access_list, entries, sizeof entries);
    if (size > 0) {
        fsetxattr(descriptor, access_list, entries, (size_t)size, 0);
    }
    // Apart, because any member may choose the group, but only root may give a file away.
    G_GNUC_UNUSED const int group_refused = fchown(descriptor, (uid_t)-1, old.st_gid);
    G_GNUC_UNUSED const int owner_refused = fchown(descriptor, old.st_uid, (gid_t)-1);
}

bool replacing_sync(FILE *stream) {
    return fsync(fileno(stream)) == 0;
}

bool replacing_rename(const char *from, const char *to) {
    return rename(from, to) == 0;
}

// RENAME_NOREPLACE would say it in one call, but NFS and many FUSE mounts refuse the flag.
bool replacing_rename_to_new(const char *from, const char *to) {
    const bool is_linked = link(from, to) == 0;
    if (is_linked || errno == EEXIST) {
        return is_linked;
    }
    // With no hard links either, an empty file claims the name first.
    const int claim = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (claim < 0) {
        return false;
    }
    close(claim);
    if (rename(from, to) == 0) {
        return true;
    }
    const int cause = errno;
    unlink(to);
    errno = cause;
    return false;
}

#include "os/disk.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

const bool DISK_IGNORES_CASE = false;

static uint64_t nanoseconds(struct timespec time) {
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

bool disk_status(const char *path, DiskStatus *status) {
    struct stat found;
    if (stat(path, &found) != 0) {
        return false;
    }
    *status = (DiskStatus){.kind = S_ISREG(found.st_mode)   ? DISK_FILE
                                   : S_ISDIR(found.st_mode) ? DISK_FOLDER
                                                            : DISK_DEVICE,
                           .size = (uint64_t)found.st_size,
                           .device = found.st_dev,
                           .number = found.st_ino,
                           .changed = nanoseconds(found.st_ctim),
                           .modified = nanoseconds(found.st_mtim)};
    return true;
}

bool disk_allows_reading(const char *path) {
    return access(path, R_OK) == 0;
}

FILE *disk_open_to_read(const char *path) {
    return fopen(path, "rbe");
}

char **disk_list(const char *path) {
    DIR *folder = access(path, X_OK) == 0 ? opendir(path) : NULL;
    if (!folder) {
        return NULL;
    }
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (const struct dirent *entry; (errno = 0, entry = readdir(folder));) {
        if (!g_str_equal(entry->d_name, ".") && !g_str_equal(entry->d_name, "..")) {
            g_strv_builder_add(names, entry->d_name);
        }
    }
    const int cause = errno;
    closedir(folder);
    errno = cause;
    return cause ? NULL : g_strv_builder_end(names);
}

int disk_lock(const char *path) {
    const int lock = open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600);
    // Any other failure is a file system without locks, where the file must still be usable.
    if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(lock);
        return -1;
    }
    return lock;
}

const char *disk_failure(void) {
    return g_strerror(errno ? errno : EIO);
}

char *disk_name(const char *path) {
    return g_strdup(path);
}

char *disk_with_slashes(const char *path) {
    return g_strdup(path);
}

char *disk_absolute(const char *path) {
    return g_canonicalize_filename(path, NULL);
}

char *disk_program(void) {
    char *program = g_file_read_link("/proc/self/exe", NULL);
    return program ? program : g_strdup(".");
}

char *disk_confine(G_GNUC_UNUSED const char *folder, const char *name) {
    return g_strdup(name);
}

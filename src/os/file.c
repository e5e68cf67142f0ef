#include "os/file.h"

#include "base/limits.h"
#include "os/memory.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool check_access(const char *path, struct stat *status, Error *error) {
    if (stat(path, status) == 0 && access(path, R_OK) == 0) {
        return true;
    }
    const char *cause = g_strerror(errno);
    g_autofree char *target = g_file_read_link(path, NULL);
    return target ? FAIL(error, "cannot read: it links to %s: %s", target, cause)
                  : FAIL(error, "cannot read: %s", cause);
}

bool file_check_access(const char *path, Error *error) {
    struct stat status;
    return check_access(path, &status, error) || FAIL_IN(error, "%s", path);
}

static bool check_readable(const char *path, size_t *size, Error *error) {
    struct stat status;
    if (!check_access(path, &status, error)) {
        return false;
    }
    if (!S_ISREG(status.st_mode)) {
        return FAIL(error, "is %s, not a file",
                    S_ISDIR(status.st_mode) ? "a folder" : "a device or pipe");
    }
    if (status.st_size == 0) {
        return FAIL(error, "the file is empty");
    }
    *size = (size_t)status.st_size;
    return limits_check_budget(*size, "the file", error);
}

FILE *file_open(const char *path, size_t *size, Error *error) {
    const bool is_readable = check_readable(path, size, error);
    FILE *stream = is_readable ? fopen(path, "rbe") : NULL;
    if (is_readable && !stream) {
        error_set(error, "cannot read: %s", g_strerror(errno));
    }
    if (!stream) {
        error_prefix(error, "%s", path);
    }
    return stream;
}

GBytes *file_read(const char *path, Error *error) {
    size_t size = 0;
    g_autoptr(FILE) stream = file_open(path, &size, error);
    if (!stream) {
        return NULL;
    }
    g_autofree char *data = reallocate_large(NULL, size + 1);
    touch_large(data, data ? size : 0);
    size = data ? fread(data, 1, size, stream) : 0;
    if (!data || ferror(stream)) {
        error_set(error, "%s: cannot read: %s", path, g_strerror(errno));
        return NULL;
    }
    data[size] = '\0';
    return g_bytes_new_take(g_steal_pointer(&data), size);
}

bool file_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

size_t file_read_head(const char *path, void *head, size_t size) {
    FILE *stream = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rbe") : NULL;
    if (!stream) {
        return 0;
    }
    const size_t count = fread(head, 1, size, stream);
    fclose(stream);
    return count;
}

uint64_t file_size(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? (uint64_t)status.st_size : 0;
}

uint64_t file_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return 0;
    }
    // The time of change cannot be set back by `cp -p`, but some network drives keep only the time
    // of modification.
    const uint64_t parts[] = {status.st_ino,
                              (uint64_t)status.st_size,
                              (uint64_t)status.st_ctim.tv_sec,
                              (uint64_t)status.st_ctim.tv_nsec,
                              (uint64_t)status.st_mtim.tv_sec,
                              (uint64_t)status.st_mtim.tv_nsec};
    uint64_t stamp = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        stamp = (stamp + parts[i]) * 0x9E3779B97F4A7C15U;
    }
    return stamp >> 1;
}

bool file_identity(const char *path, FileIdentity *identity) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return false;
    }
    *identity = (FileIdentity){.device = status.st_dev, .number = status.st_ino};
    return true;
}

bool file_is_same(const char *a, const char *b) {
    FileIdentity first, second;
    if (!file_identity(a, &first) || !file_identity(b, &second)) {
        return false;
    }
    return first.device == second.device && first.number == second.number;
}

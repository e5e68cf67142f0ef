#include "os/file.h"

#include "base/limits.h"
#include "os/disk.h"
#include "os/links.h"
#include "os/memory.h"

#include <glib/gstdio.h>
#include <string.h>

static bool has_quality(const char *path, GFileTest quality) {
    g_autofree char *name = disk_name(path);
    return g_file_test(name, quality);
}

bool file_exists(const char *path) {
    return has_quality(path, G_FILE_TEST_EXISTS);
}

bool file_is_regular(const char *path) {
    return has_quality(path, G_FILE_TEST_IS_REGULAR);
}

bool file_is_folder(const char *path) {
    return has_quality(path, G_FILE_TEST_IS_DIR);
}

static bool check_access(const char *path, DiskStatus *status, Error *error) {
    if (disk_status(path, status) && disk_allows_reading(path)) {
        return true;
    }
    const char *cause = disk_failure();
    g_autofree char *target = link_text(path);
    return target ? FAIL(error, "cannot read: it links to %s: %s", target, cause)
                  : FAIL(error, "cannot read: %s", cause);
}

bool file_check_access(const char *path, Error *error) {
    DiskStatus status;
    return check_access(path, &status, error) || FAIL_IN(error, "%s", path);
}

static bool check_readable(const char *path, size_t *size, Error *error) {
    DiskStatus status;
    if (!check_access(path, &status, error)) {
        return false;
    }
    if (status.kind != DISK_FILE) {
        return FAIL(error, "is %s, not a file",
                    status.kind == DISK_FOLDER ? "a folder" : "a device or pipe");
    }
    if (status.size == 0) {
        return FAIL(error, "the file is empty");
    }
    *size = (size_t)status.size;
    return limits_check_budget(*size, "the file", error);
}

FILE *file_open(const char *path, size_t *size, Error *error) {
    const bool is_readable = check_readable(path, size, error);
    FILE *stream = is_readable ? disk_open_to_read(path) : NULL;
    if (is_readable && !stream) {
        error_set(error, "cannot read: %s", disk_failure());
    }
    if (!stream) {
        error_prefix(error, "%s", path);
    }
    return stream;
}

FILE *file_open_to_change(const char *path) {
    g_autofree char *name = disk_name(path);
    return g_fopen(name, "r+b");
}

bool file_remove(const char *path) {
    g_autofree char *name = disk_name(path);
    return g_remove(name) == 0;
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
        error_set(error, "%s: cannot read: %s", path, disk_failure());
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
    FILE *stream = file_is_regular(path) ? disk_open_to_read(path) : NULL;
    if (!stream) {
        return 0;
    }
    const size_t count = fread(head, 1, size, stream);
    fclose(stream);
    return count;
}

uint64_t file_size(const char *path) {
    DiskStatus status;
    return disk_status(path, &status) ? status.size : 0;
}

uint64_t file_stamp(const char *path) {
    DiskStatus status;
    if (!disk_status(path, &status)) {
        return 0;
    }
    // The time of change cannot be set back by `cp -p`, but some network drives keep only the time
    // of modification.
    const uint64_t parts[] = {status.number, status.size, status.changed, status.modified};
    uint64_t stamp = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        stamp = (stamp + parts[i]) * 0x9E3779B97F4A7C15U;
    }
    return stamp >> 1;
}

bool file_identity(const char *path, FileIdentity *identity) {
    DiskStatus status;
    if (!disk_status(path, &status)) {
        return false;
    }
    *identity = (FileIdentity){.device = status.device, .number = status.number};
    return true;
}

bool file_is_same(const char *a, const char *b) {
    FileIdentity first, second;
    if (!file_identity(a, &first) || !file_identity(b, &second)) {
        return false;
    }
    return first.device == second.device && first.number == second.number;
}

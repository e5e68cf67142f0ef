#include "os/file.h"

#include "base/limits.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool check_readable(const char *path, Error *error) {
    struct stat status;
    if (stat(path, &status) != 0 || access(path, R_OK) != 0) {
        return FAIL(error, "cannot read: %s", g_strerror(errno));
    }
    if (!S_ISREG(status.st_mode)) {
        return FAIL(error, "is %s, not a file",
                    S_ISDIR(status.st_mode) ? "a folder" : "a device or pipe");
    }
    if (status.st_size == 0) {
        return FAIL(error, "the file is empty");
    }
    return limits_check_budget((uint64_t)status.st_size, "the file", error);
}

GBytes *file_read(const char *path, Error *error) {
    if (!check_readable(path, error)) {
        error_prefix(error, "%s", path);
        return NULL;
    }
    char *data = NULL;
    size_t size = 0;
    g_autoptr(GError) cause = NULL;
    if (!g_file_get_contents(path, &data, &size, &cause)) {
        error_set(error, "%s: %s", path, cause->message);
        return NULL;
    }
    return g_bytes_new_take(data, size);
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

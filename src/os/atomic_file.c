#include "os/atomic_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

// A fixed table, because a signal handler reads it.
static _Atomic(const char *) open_temporaries[16];

static void replace_temporary(const char *old, const char *new) {
    for (size_t i = 0; i < G_N_ELEMENTS(open_temporaries); i++) {
        const char *expected = old;
        if (atomic_compare_exchange_strong(&open_temporaries[i], &expected, new)) {
            return;
        }
    }
}

void atomic_file_discard_all(void) {
    for (size_t i = 0; i < G_N_ELEMENTS(open_temporaries); i++) {
        const char *temporary = open_temporaries[i];
        if (temporary) {
            unlink(temporary);
        }
    }
}

static bool write_failed(const char *path, Error *error) {
    return FAIL(error, "%s: cannot write: %s", path, g_strerror(errno ? errno : EIO));
}

bool atomic_file_open(AtomicFile *file, const char *path, Error *error) {
    *file = (AtomicFile){0};
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode)) {
        return FAIL(error, "%s: cannot write: it is a folder, device or pipe", path);
    }
    // Renaming over a symbolic link would cut it off from the file that the user means.
    g_autofree char *target = exists ? realpath(path, NULL) : g_strdup(path);
    if (!target || (exists && access(target, W_OK) != 0)) {
        return write_failed(path, error);
    }
    g_autofree char *folder = g_path_get_dirname(target);
    g_autofree char *temporary = g_build_filename(folder, ".mipwalk-XXXXXX", NULL);
    const int descriptor = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        return write_failed(path, error);
    }
    if (exists) {
        fchmod(descriptor, status.st_mode & 0777);
    }
    *file = (AtomicFile){.stream = fdopen(descriptor, "wb"),
                         .path = g_steal_pointer(&target),
                         .temporary = g_steal_pointer(&temporary)};
    replace_temporary(NULL, file->temporary);
    return true;
}

bool atomic_file_flush(AtomicFile *file, Error *error) {
    if (fflush(file->stream) != 0 || ferror(file->stream) || fsync(fileno(file->stream)) != 0) {
        return write_failed(file->path, error);
    }
    return true;
}

static bool commit(AtomicFile *file, unsigned int flags, Error *error) {
    const bool done = atomic_file_flush(file, error) &&
                      (renameat2(AT_FDCWD, file->temporary, AT_FDCWD, file->path, flags) == 0 ||
                       write_failed(file->path, error));
    atomic_file_discard(file);
    return done;
}

bool atomic_file_commit(AtomicFile *file, Error *error) {
    return commit(file, 0, error);
}

bool atomic_file_commit_new(AtomicFile *file, Error *error) {
    return commit(file, RENAME_NOREPLACE, error);
}

void atomic_file_discard(AtomicFile *file) {
    if (!file->stream) {
        return;
    }
    fclose(file->stream);
    unlink(file->temporary);
    replace_temporary(file->temporary, NULL);
    g_free(file->temporary);
    g_free(file->path);
    *file = (AtomicFile){0};
}

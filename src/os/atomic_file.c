#include "os/atomic_file.h"

#include "os/disk.h"
#include "os/file.h"
#include "os/links.h"
#include "os/path.h"
#include "os/replacing.h"

#include <errno.h>

// Held while a temporary file is made, and while files are put in place, so that the process never
// ends half way through either.
static GMutex lock;
static GSList *open_temporaries;

void atomic_file_abandon_all(void) {
    g_mutex_lock(&lock); // for good
    for (const GSList *temporary = open_temporaries; temporary; temporary = temporary->next) {
        file_remove(temporary->data);
    }
}

// Fills in the Xs of `name`, which must last until the file is discarded.
static FILE *create_temporary(char *name) {
    g_mutex_lock(&lock);
    FILE *stream = replacing_create(name);
    const int cause = errno;
    if (stream) {
        open_temporaries = g_slist_prepend(open_temporaries, name);
    }
    g_mutex_unlock(&lock);
    errno = cause;
    return stream;
}

static bool write_failed(const char *path, Error *error) {
    return FAIL(error, "%s: cannot write: %s", path, disk_failure());
}

// The name that a chain of links ends in, whether or not a file has that name yet.
static char *link_destination(const char *path) {
    enum { MOST_LINKS = 40 }; // as Linux follows
    char *reached = g_strdup(path);
    for (int hop = 0; hop < MOST_LINKS; hop++) {
        g_autofree char *text = link_text(reached);
        if (!text) {
            break;
        }
        g_autofree char *folder = g_path_get_dirname(reached);
        g_free(reached);
        reached = g_path_is_absolute(text) ? g_strdup(text) : path_in(folder, text);
    }
    return reached;
}

bool atomic_file_open(AtomicFile *file, const char *path, Error *error) {
    *file = (AtomicFile){0};
    DiskStatus status;
    const bool exists = disk_status(path, &status);
    if (exists && status.kind != DISK_FILE) {
        return FAIL(error, "%s: cannot write: it is a folder, device or pipe", path);
    }
    if (exists ? !replacing_may_write(path) : errno != ENOENT) {
        return write_failed(path, error);
    }
    // Renaming over a symbolic link would cut it off from the file that the user means.
    g_autofree char *target = link_destination(path);
    g_autofree char *folder = g_path_get_dirname(target);
    g_autofree char *temporary = path_in(folder, ".mipwalk-XXXXXX");
    FILE *stream = create_temporary(temporary);
    if (!stream) {
        return write_failed(path, error);
    }
    if (exists) {
        replacing_copy_permissions(stream, temporary, target);
    }
    *file = (AtomicFile){.stream = stream,
                         .path = g_steal_pointer(&target),
                         .temporary = g_steal_pointer(&temporary)};
    return true;
}

bool atomic_file_check(const char *path, Error *error) {
    AtomicFile trial;
    if (!atomic_file_open(&trial, path, error)) {
        return false;
    }
    const bool is_guarded = replacing_is_guarded(trial.path);
    atomic_file_discard(&trial);
    return !is_guarded ||
           FAIL(error, "%s: cannot write: in this folder only its owner may replace it", path);
}

bool atomic_file_flush(AtomicFile *file, Error *error) {
    if (fflush(file->stream) != 0 || ferror(file->stream) || !replacing_sync(file->stream)) {
        return write_failed(file->path, error);
    }
    return true;
}

// Before it is renamed, since Windows would not let it be taken back while it is open.
static bool finish(AtomicFile *file, Error *error) {
    return atomic_file_flush(file, error) &&
           (fclose(g_steal_pointer(&file->stream)) == 0 || write_failed(file->path, error));
}

static bool put_in_place(const AtomicFile *file, Existing existing, Error *error) {
    const bool placed = existing == EXISTING_REPLACE
                            ? replacing_rename(file->temporary, file->path)
                            : replacing_rename_to_new(file->temporary, file->path);
    return placed || write_failed(file->path, error);
}

// Copies the file at `path`, if there is one, into an AtomicFile whose commit brings it back.
static bool keep_earlier(const char *path, AtomicFile *earlier, Error *error) {
    FILE *stream = disk_open_to_read(path);
    if (!stream) {
        return errno == ENOENT || write_failed(path, error);
    }
    bool done = atomic_file_open(earlier, path, error);
    char bytes[1 << 14];
    for (size_t count; done && (count = fread(bytes, 1, sizeof bytes, stream));) {
        fwrite(bytes, 1, count, earlier->stream);
    }
    done = done && (!ferror(stream) || write_failed(path, error));
    fclose(stream);
    return done && finish(earlier, error);
}

static void take_back(const AtomicFile *file, const AtomicFile *earlier, Error *error) {
    if (!(earlier->temporary ? replacing_rename(earlier->temporary, file->path)
                             : file_remove(file->path))) {
        error_prefix(error, "%s is written, but not the rest", file->path);
    }
}

bool atomic_file_commit_all(AtomicFile *files, size_t count, Existing existing, Error *error) {
    g_autofree AtomicFile *earlier = g_new0(AtomicFile, count);
    bool done = true;
    for (size_t i = 0; done && i < count; i++) {
        // Nothing can fail after the last file, so that one is never taken back.
        const bool needs_earlier = existing == EXISTING_REPLACE && i + 1 < count;
        done = finish(&files[i], error) &&
               (!needs_earlier || keep_earlier(files[i].path, &earlier[i], error));
    }
    g_mutex_lock(&lock);
    size_t placed = 0;
    while (done && placed < count) {
        done = put_in_place(&files[placed], existing, error);
        placed += done;
    }
    for (size_t i = 0; !done && i < placed; i++) {
        take_back(&files[i], &earlier[i], error);
    }
    g_mutex_unlock(&lock);
    for (size_t i = 0; i < count; i++) {
        atomic_file_discard(&earlier[i]);
        atomic_file_discard(&files[i]);
    }
    return done;
}

bool atomic_file_commit(AtomicFile *file, Error *error) {
    return atomic_file_commit_all(file, 1, EXISTING_REPLACE, error);
}

bool atomic_file_commit_new(AtomicFile *file, Error *error) {
    return atomic_file_commit_all(file, 1, EXISTING_REFUSE, error);
}

void atomic_file_discard(AtomicFile *file) {
    if (!file->temporary) {
        return;
    }
    g_clear_pointer(&file->stream, fclose);
    file_remove(file->temporary);
    g_mutex_lock(&lock);
    open_temporaries = g_slist_remove(open_temporaries, file->temporary);
    g_mutex_unlock(&lock);
    g_free(file->temporary);
    g_free(file->path);
    *file = (AtomicFile){0};
}

bool atomic_file_write_text(const char *path, const char *text, Existing existing, Error *error) {
    AtomicFile file;
    if (!atomic_file_open(&file, path, error)) {
        return false;
    }
    fputs(text, file.stream);
    return existing == EXISTING_REFUSE ? atomic_file_commit_new(&file, error)
                                       : atomic_file_commit(&file, error);
}

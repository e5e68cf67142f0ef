#include "os/atomic_file.h"

#include "os/links.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

// Held while a temporary file is made, and while files are put in place, so that the process never
// ends half way through either.
static GMutex lock;
static GSList *open_temporaries;

void atomic_file_abandon_all(void) {
    g_mutex_lock(&lock); // for good
    for (const GSList *temporary = open_temporaries; temporary; temporary = temporary->next) {
        unlink(temporary->data);
    }
}

// Fills in the Xs of `name`, which must last until the file is discarded.
static int create_temporary(char *name) {
    g_mutex_lock(&lock);
    const int descriptor = g_mkstemp_full(name, O_WRONLY | O_CLOEXEC, 0666);
    const int cause = errno;
    if (descriptor >= 0) {
        open_temporaries = g_slist_prepend(open_temporaries, name);
    }
    g_mutex_unlock(&lock);
    errno = cause;
    return descriptor;
}

static bool write_failed(const char *path, Error *error) {
    return FAIL(error, "%s: cannot write: %s", path, g_strerror(errno ? errno : EIO));
}

// Whoever could use the old file can use the new one, as far as the system allows.
static void copy_permissions(int descriptor, const char *old_path, const struct stat *old) {
    static const char access_list[] = "system.posix_acl_access";
    char entries[4096];
    fchmod(descriptor, old->st_mode & 0777);
    const ssize_t size = getxattr(old_path, access_list, entries, sizeof entries);
    if (size > 0) {
        fsetxattr(descriptor, access_list, entries, (size_t)size, 0);
    }
    // Apart, because any member may choose the group, but only root may give a file away.
    G_GNUC_UNUSED const int group_refused = fchown(descriptor, (uid_t)-1, old->st_gid);
    G_GNUC_UNUSED const int owner_refused = fchown(descriptor, old->st_uid, (gid_t)-1);
}

bool atomic_file_open(AtomicFile *file, const char *path, Error *error) {
    *file = (AtomicFile){0};
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode)) {
        return FAIL(error, "%s: cannot write: it is a folder, device or pipe", path);
    }
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT) {
        return write_failed(path, error);
    }
    // Renaming over a symbolic link would cut it off from the file that the user means.
    g_autofree char *target = link_destination(path);
    g_autofree char *folder = g_path_get_dirname(target);
    g_autofree char *temporary = g_build_filename(folder, ".mipwalk-XXXXXX", NULL);
    const int descriptor = create_temporary(temporary);
    if (descriptor < 0) {
        return write_failed(path, error);
    }
    if (exists) {
        copy_permissions(descriptor, target, &status);
    }
    *file = (AtomicFile){.stream = fdopen(descriptor, "wb"),
                         .path = g_steal_pointer(&target),
                         .temporary = g_steal_pointer(&temporary)};
    return true;
}

// In a sticky folder, such as /tmp, a file is replaced only by its owner or the folder's.
static bool is_guarded_by_folder(const char *path) {
    g_autofree char *folder_path = g_path_get_dirname(path);
    struct stat file, folder;
    if (stat(path, &file) != 0 || stat(folder_path, &folder) != 0 || !(folder.st_mode & S_ISVTX)) {
        return false;
    }
    const uid_t user = geteuid();
    return user != 0 && user != file.st_uid && user != folder.st_uid;
}

bool atomic_file_check(const char *path, Error *error) {
    AtomicFile trial;
    if (!atomic_file_open(&trial, path, error)) {
        return false;
    }
    const bool is_guarded = is_guarded_by_folder(trial.path);
    atomic_file_discard(&trial);
    return !is_guarded ||
           FAIL(error, "%s: cannot write: in this folder only its owner may replace it", path);
}

bool atomic_file_flush(AtomicFile *file, Error *error) {
    if (fflush(file->stream) != 0 || ferror(file->stream) || fsync(fileno(file->stream)) != 0) {
        return write_failed(file->path, error);
    }
    return true;
}

// As rename, but fails with EEXIST rather than replace a file. RENAME_NOREPLACE would say that in
// one call, but NFS and many FUSE mounts refuse the flag.
static int rename_to_new(const char *from, const char *to) {
    const int linked = link(from, to);
    if (linked == 0 || errno == EEXIST) {
        return linked;
    }
    // With no hard links either, an empty file claims the name first.
    const int claim = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (claim < 0) {
        return -1;
    }
    close(claim);
    if (rename(from, to) == 0) {
        return 0;
    }
    const int cause = errno;
    unlink(to);
    errno = cause;
    return -1;
}

static bool put_in_place(const AtomicFile *file, Existing existing, Error *error) {
    const int failed = existing == EXISTING_REPLACE ? rename(file->temporary, file->path)
                                                    : rename_to_new(file->temporary, file->path);
    return !failed || write_failed(file->path, error);
}

// Copies the file at `path`, if there is one, into an AtomicFile whose commit brings it back.
static bool keep_earlier(const char *path, AtomicFile *earlier, Error *error) {
    FILE *stream = fopen(path, "rbe");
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
    return done && atomic_file_flush(earlier, error);
}

static void take_back(const AtomicFile *file, const AtomicFile *earlier, Error *error) {
    if ((earlier->stream ? rename(earlier->temporary, file->path) : unlink(file->path)) != 0) {
        error_prefix(error, "%s is written, but not the rest", file->path);
    }
}

bool atomic_file_commit_all(AtomicFile *files, size_t count, Existing existing, Error *error) {
    g_autofree AtomicFile *earlier = g_new0(AtomicFile, count);
    bool done = true;
    for (size_t i = 0; done && i < count; i++) {
        // Nothing can fail after the last file, so that one is never taken back.
        const bool needs_earlier = existing == EXISTING_REPLACE && i + 1 < count;
        done = atomic_file_flush(&files[i], error) &&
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
    if (!file->stream) {
        return;
    }
    fclose(file->stream);
    unlink(file->temporary);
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

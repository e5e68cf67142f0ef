#include "os/watch.h"

#include "base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

// Saving by rename replaces the file, so it is folders that are watched. Their events only say when
// to look; the stamps say whether anything of ours has changed.
struct Watch {
    int inotify;
    GHashTable *folders; // the interned paths of all that were ever watched
    GArray *sources;
    int64_t look_at; // microseconds; 0 for never
    const Listener *listener;
};

// Long enough for an editor to move the old file away and the new one in.
enum { SETTLE_MICROSECONDS = 40000 };

uint64_t file_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return 0;
    }
    // Unlike the time of modification, the time of change cannot be set back by `cp -p`.
    const uint64_t parts[] = {status.st_ino, (uint64_t)status.st_size,
                              (uint64_t)status.st_ctim.tv_sec, (uint64_t)status.st_ctim.tv_nsec};
    uint64_t stamp = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        stamp = (stamp + parts[i]) * 0x9E3779B97F4A7C15U;
    }
    return stamp;
}

Watch *watch_create(const Listener *listener) {
    Watch *watch = g_new(Watch, 1);
    *watch = (Watch){.inotify = inotify_init1(IN_NONBLOCK | IN_CLOEXEC),
                     .folders = g_hash_table_new(NULL, NULL),
                     .sources = g_array_new(FALSE, FALSE, sizeof(Source)),
                     .listener = listener};
    if (watch->inotify < 0) {
        listener_warn(listener, "live reload is off: inotify: %s", g_strerror(errno));
    }
    return watch;
}

void watch_destroy(Watch *watch) {
    if (!watch) {
        return;
    }
    if (watch->inotify >= 0) {
        close(watch->inotify);
    }
    g_hash_table_unref(watch->folders);
    g_array_unref(watch->sources);
    g_free(watch);
}

// A folder that is missing is awaited in the nearest one above it.
static void watch_folder(Watch *watch, const char *path) {
    g_autofree char *folder = g_canonicalize_filename(path, NULL);
    while (!g_file_test(folder, G_FILE_TEST_IS_DIR) && folder[1]) {
        char *parent = g_path_get_dirname(folder);
        g_free(folder);
        folder = parent;
    }
    const bool is_new = g_hash_table_add(watch->folders, (char *)text_intern(folder));
    const uint32_t events = IN_CLOSE_WRITE | IN_MOVE | IN_CREATE | IN_DELETE | IN_ATTRIB;
    if (inotify_add_watch(watch->inotify, folder, events) < 0 && is_new) {
        listener_warn(watch->listener, "%s: no live reload here: %s", folder, g_strerror(errno));
    }
}

void watch_set(Watch *watch, const GArray *sources) {
    g_array_set_size(watch->sources, 0);
    g_array_append_vals(watch->sources, sources->data, sources->len);
    for (uint32_t i = 0; i < sources->len && watch->inotify >= 0; i++) {
        const char *path = g_array_index(sources, Source, i).path;
        watch_folder(watch, path);
        // A link changes when what it points to does.
        char *real = realpath(path, NULL);
        if (real) {
            watch_folder(watch, real);
        }
        free(real);
    }
    // Something may have changed between its being read and now.
    watch->look_at = g_get_monotonic_time() + SETTLE_MICROSECONDS;
}

bool watch_changed(Watch *watch) {
    const int64_t now = g_get_monotonic_time();
    char events[4096];
    while (watch->inotify >= 0 && read(watch->inotify, events, sizeof events) > 0) {
        // Not put off by later events, or a busy folder would never be looked at.
        watch->look_at = watch->look_at ? watch->look_at : now + SETTLE_MICROSECONDS;
    }
    if (!watch->look_at || now < watch->look_at) {
        return false;
    }
    watch->look_at = 0;
    bool changed = false;
    for (uint32_t i = 0; i < watch->sources->len; i++) {
        Source *source = &g_array_index(watch->sources, Source, i);
        const uint64_t stamp = file_stamp(source->path);
        changed |= stamp != source->stamp;
        source->stamp = stamp;
    }
    return changed;
}

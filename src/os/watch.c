// Only the stamps say whether anything has changed. Events from the sources' folders say when to
// compare them, and a slow poll catches what sends none: a network drive, or the replacing of a
// link or of a folder further up.
#include "os/watch.h"

#include "os/folder_events.h"
#include "os/links.h"

#include <stdatomic.h>

enum {
    SETTLE_MS = 40, // long enough for an editor to move the old file away and the new one in
    POLL_LEAST_MS = 1000,
    POLL_MOST_MS = 10000,
    // A poll may meet a file that is half written, so it looks again until the file is still.
    STILL_MS = 250,
    STILL_MOST_LOOKS = 8,
};

struct Watch {
    GThread *thread;
    FolderEvents *events; // woken for news in the fields below
    atomic_bool ending, changed;

    GMutex mutex;
    GArray *handed_over; // of Source, for the thread to take; NULL for none
    bool replaces;       // whether the earlier sources go

    // The thread's own.
    GArray *sources;
    int64_t look_ms; // how long the last look took
};

// Saving by rename replaces the file, so it is its folder that is watched. A folder that is missing
// is awaited in the nearest one above it.
static void listen_near(const Watch *watch, const char *path, GHashTable *folders) {
    char *folder = g_strdup(path);
    while (g_hash_table_add(folders, folder) && !folder_events_listen(watch->events, folder)) {
        folder = g_path_get_dirname(folder);
    }
}

// Starts afresh, since a watch stays with a folder that is moved away.
static void listen_to_sources(Watch *watch) {
    folder_events_restart(watch->events);
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t i = 0; i < watch->sources->len && !watch->ending; i++) {
        const char *path = g_array_index(watch->sources, Source, i).path;
        listen_near(watch, path, folders);
        // A link changes when what it points to does.
        g_autofree char *link = link_text(path);
        g_autofree char *real = link ? link_free_path(path) : NULL;
        if (real) {
            listen_near(watch, real, folders);
        }
    }
}

static guint hash_source(const void *source) {
    return g_direct_hash(((const Source *)source)->path);
}

static gboolean is_same_source(const void *a, const void *b) {
    const Source *first = a, *second = b;
    return first->path == second->path && source_is_name(*first) == source_is_name(*second);
}

// Each source once, with the first stamp that it has.
static GArray *without_repeats(const GArray *sources) {
    GArray *kept = g_array_new(FALSE, FALSE, sizeof(Source));
    g_autoptr(GHashTable) seen = g_hash_table_new(hash_source, is_same_source);
    for (uint32_t i = 0; i < sources->len; i++) {
        Source *source = &g_array_index(sources, Source, i);
        if (g_hash_table_add(seen, source)) {
            g_array_append_vals(kept, source, 1);
        }
    }
    return kept;
}

static void take_sources(Watch *watch) {
    g_mutex_lock(&watch->mutex);
    g_autoptr(GArray) sources = g_steal_pointer(&watch->handed_over);
    const bool replaces = watch->replaces;
    watch->replaces = false;
    g_mutex_unlock(&watch->mutex);
    if (!sources) {
        return;
    }
    if (!replaces) {
        g_array_append_vals(sources, watch->sources->data, watch->sources->len);
    }
    g_array_unref(watch->sources);
    watch->sources = without_repeats(sources);
    listen_to_sources(watch);
}

// Brings the stamps up to date, and returns whether any was not.
static bool look(Watch *watch) {
    const int64_t start = g_get_monotonic_time();
    bool changed = false;
    for (uint32_t i = 0; i < watch->sources->len && !watch->ending; i++) {
        Source *source = &g_array_index(watch->sources, Source, i);
        const uint64_t stamp = source_stamp(*source);
        changed |= stamp != source->stamp;
        source->stamp = stamp;
    }
    watch->look_ms = (g_get_monotonic_time() - start) / 1000;
    return changed;
}

static bool look_after_event(Watch *watch) {
    // However busy a folder is, looking takes a small share of the time.
    folder_events_await_wake(watch->events, CLAMP(10 * watch->look_ms, SETTLE_MS, POLL_LEAST_MS));
    folder_events_clear(watch->events);
    take_sources(watch);
    return look(watch);
}

static bool look_until_still(Watch *watch) {
    uint32_t looks = 0;
    while (looks < STILL_MOST_LOOKS && look(watch)) {
        looks++;
        folder_events_await_wake(watch->events, STILL_MS);
    }
    return looks > 0;
}

static void *run(void *context) {
    Watch *watch = context;
    while (!watch->ending) {
        const int64_t pause = CLAMP(100 * watch->look_ms, POLL_LEAST_MS, POLL_MOST_MS);
        if (folder_events_await_any(watch->events, pause) ? look_after_event(watch)
                                                          : look_until_still(watch)) {
            g_mutex_lock(&watch->mutex);
            // Sources that have just been replaced no longer matter.
            watch->changed = watch->changed || !watch->replaces;
            g_mutex_unlock(&watch->mutex);
        }
    }
    return NULL;
}

Watch *watch_create(const Listener *listener) {
    Watch *watch = g_new0(Watch, 1);
    watch->events = folder_events_create();
    watch->sources = g_array_new(FALSE, FALSE, sizeof(Source));
    g_mutex_init(&watch->mutex);
    watch->thread = watch->events ? g_thread_try_new("watch", run, watch, NULL) : NULL;
    if (!watch->thread) {
        listener_warn(listener, "live reload is off: too many files or threads are open");
    }
    return watch;
}

static void wake(const Watch *watch) {
    if (watch->events) {
        folder_events_wake(watch->events);
    }
}

void watch_destroy(Watch *watch) {
    if (!watch) {
        return;
    }
    watch->ending = true;
    wake(watch);
    g_clear_pointer(&watch->thread, g_thread_join);
    g_clear_pointer(&watch->events, folder_events_destroy);
    g_clear_pointer(&watch->handed_over, g_array_unref);
    g_array_unref(watch->sources);
    g_mutex_clear(&watch->mutex);
    g_free(watch);
}

// The thread looks at once, since something may have changed between its being read and now.
static void hand_over(Watch *watch, const GArray *sources, bool replaces) {
    GArray *copy = g_array_copy((GArray *)sources);
    g_mutex_lock(&watch->mutex);
    g_autoptr(GArray) untaken = watch->handed_over;
    if (replaces) {
        watch->replaces = true;
        watch->changed = false;
    } else if (untaken) {
        g_array_append_vals(copy, untaken->data, untaken->len);
    }
    watch->handed_over = copy;
    g_mutex_unlock(&watch->mutex);
    wake(watch);
}

void watch_set(Watch *watch, const GArray *sources) {
    hand_over(watch, sources, true);
}

void watch_add(Watch *watch, const GArray *sources) {
    hand_over(watch, sources, false);
}

bool watch_changed(Watch *watch) {
    return atomic_exchange(&watch->changed, false);
}

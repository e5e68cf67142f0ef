#include "os/path.h"

#include "base/text.h"
#include "os/disk.h"
#include "os/file.h"

#include <string.h>

// A folder's names, kept so that a thousand lookups in it read it once.
typedef struct Listing {
    GHashTable *names; // folded to real; to NULL where two names differ only in case
    uint64_t stamp;
    int64_t expires; // microseconds
} Listing;

// Two changes within one tick of the file system's clock leave one stamp, so a listing is trusted
// only briefly until a later one has found the stamp unchanged. Some drives tick more slowly still.
enum { FRESH_MICROSECONDS = 20000, SETTLED_MICROSECONDS = 5 * G_USEC_PER_SEC };

static char *folded(const char *name) {
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *lower = g_utf8_casefold(valid, -1);
    return g_utf8_normalize(lower, -1, G_NORMALIZE_DEFAULT);
}

char *path_in(const char *folder, const char *name) {
    return g_build_path("/", folder, name, NULL);
}

char *path_join(const char *folder, const char *name) {
    const bool alone = g_path_is_absolute(name) || strcmp(folder, ".") == 0;
    g_autofree char *plain = disk_with_slashes(name);
    return alone ? g_steal_pointer(&plain) : path_in(folder, plain);
}

char *path_as_written(const char *folder, const char *name) {
    g_autofree char *confined = disk_confine(folder, name);
    return path_join(folder, confined);
}

char *path_absolute(const char *path) {
    return disk_absolute(path);
}

char *path_without_extension(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? g_strndup(path, (size_t)(dot - path)) : g_strdup(path);
}

static void renew_listing(Listing *listing, const char *folder) {
    const uint64_t stamp = file_stamp(folder);
    const int64_t now = g_get_monotonic_time();
    const bool settled = stamp == listing->stamp;
    if (settled && now < listing->expires) {
        return;
    }
    g_hash_table_remove_all(listing->names);
    g_auto(GStrv) entries = disk_list(folder);
    for (char **entry = entries; entries && *entry; entry++) {
        char *key = folded(*entry);
        const bool has_twin = g_hash_table_contains(listing->names, key);
        g_hash_table_insert(listing->names, key, has_twin ? NULL : g_strdup(*entry));
    }
    listing->stamp = stamp;
    listing->expires = now + (settled ? SETTLED_MICROSECONDS : FRESH_MICROSECONDS);
}

// The path of the only entry that is `name` in some letter case, or NULL.
static char *find_in_any_case(const char *folder, const char *name) {
    static GMutex lock;
    static GHashTable *listings; // by folder
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    (void)locker;
    if (!listings) {
        listings = g_hash_table_new(g_str_hash, g_str_equal);
    }
    Listing *listing = g_hash_table_lookup(listings, folder);
    if (!listing) {
        listing = g_new(Listing, 1);
        *listing =
            (Listing){.names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
        g_hash_table_insert(listings, g_strdup(folder), listing);
    }
    renew_listing(listing, folder);
    g_autofree char *key = folded(name);
    const char *entry = g_hash_table_lookup(listing->names, key);
    return entry ? path_join(folder, entry) : NULL;
}

// Where the system ignores case, a file is there under any spelling, and yet must get one name.
static bool is_there_as_spelt(const char *path) {
    return !DISK_IGNORES_CASE && file_exists(path);
}

static char *find_entry(const char *folder, const char *name) {
    g_autofree char *exact = path_join(folder, name);
    char *other = is_there_as_spelt(exact) ? NULL : find_in_any_case(folder, name);
    return other ? other : g_steal_pointer(&exact);
}

const char *path_resolve(const char *folder, const char *name) {
    g_autofree char *path = path_as_written(folder, name);
    if (is_there_as_spelt(path) || strlen(name) > 4096) {
        return text_intern(path);
    }
    const char *below_root = g_path_is_absolute(name) ? g_path_skip_root(path) : NULL;
    g_auto(GStrv) parts = g_strsplit_set(below_root ? below_root : name, "/\\", -1);
    g_autofree char *found =
        below_root ? g_strndup(path, (size_t)(below_root - path)) : g_strdup(folder);
    for (char **part = parts; *part; part++) {
        if (**part) {
            g_autofree char *parent = found;
            found = find_entry(parent, *part);
        }
    }
    return text_intern(found);
}

// Whether two paths start with the same name.
static bool start_alike(const char *a, const char *b) {
    const size_t a_length = strcspn(a, "/"), b_length = strcspn(b, "/");
    const bool is_exact = a_length == b_length && memcmp(a, b, a_length) == 0;
    if (is_exact || !DISK_IGNORES_CASE) {
        return is_exact;
    }
    g_autofree char *first = g_utf8_casefold(a, (gssize)a_length);
    g_autofree char *second = g_utf8_casefold(b, (gssize)b_length);
    return g_str_equal(first, second);
}

static const char *after_first_name(const char *path) {
    path += strcspn(path, "/");
    return path + (*path == '/');
}

char *path_relative(const char *folder, const char *path) {
    const char *from = folder, *to = path;
    while (*from && *to && start_alike(from, to)) {
        from = after_first_name(from);
        to = after_first_name(to);
    }
    const char *below_root = g_path_skip_root(path);
    if (below_root && to < below_root) {
        return g_strdup(path);
    }
    GString *way = g_string_new(NULL);
    for (; *from; from = after_first_name(from)) {
        g_string_append(way, "../");
    }
    return g_string_free(g_string_append(way, to), FALSE);
}

bool path_leads_up(const char *relative) {
    return g_str_has_prefix(relative, "../") || g_path_is_absolute(relative);
}

char *path_stem(const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *stem = path_without_extension(name);
    return g_utf8_make_valid(stem, -1);
}

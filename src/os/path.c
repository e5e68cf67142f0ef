#include "os/path.h"

#include "base/text.h"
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

char *path_join(const char *folder, const char *name) {
    const bool alone = g_path_is_absolute(name) || strcmp(folder, ".") == 0;
    return alone ? g_strdup(name) : g_build_filename(folder, name, NULL);
}

char *path_without_extension(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, G_DIR_SEPARATOR) ? g_strndup(path, (size_t)(dot - path))
                                                : g_strdup(path);
}

static void renew_listing(Listing *listing, const char *folder) {
    const uint64_t stamp = file_stamp(folder);
    const int64_t now = g_get_monotonic_time();
    const bool settled = stamp == listing->stamp;
    if (settled && now < listing->expires) {
        return;
    }
    g_hash_table_remove_all(listing->names);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *entry; entries && (entry = g_dir_read_name(entries));) {
        char *key = folded(entry);
        const bool has_twin = g_hash_table_contains(listing->names, key);
        g_hash_table_insert(listing->names, key, has_twin ? NULL : g_strdup(entry));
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

static char *find_entry(const char *folder, const char *name) {
    g_autofree char *exact = path_join(folder, name);
    char *other = g_file_test(exact, G_FILE_TEST_EXISTS) ? NULL : find_in_any_case(folder, name);
    return other ? other : g_steal_pointer(&exact);
}

const char *path_resolve(const char *folder, const char *name) {
    g_autofree char *path = path_join(folder, name);
    if (g_file_test(path, G_FILE_TEST_EXISTS) || strlen(name) > 4096) {
        return text_intern(path);
    }
    g_auto(GStrv) parts = g_strsplit_set(name, "/\\", -1);
    g_autofree char *found = g_strdup(g_path_is_absolute(name) ? "/" : folder);
    for (char **part = parts; *part; part++) {
        if (**part) {
            g_autofree char *parent = found;
            found = find_entry(parent, *part);
        }
    }
    return text_intern(found);
}

char *path_relative(const char *folder, const char *path) {
    size_t shared = 0;
    for (size_t i = 0;; i++) {
        const bool both_end_a_name = strchr("/", folder[i]) && strchr("/", path[i]);
        shared = both_end_a_name ? i : shared;
        if (!folder[i] || folder[i] != path[i]) {
            break;
        }
    }
    GString *way = g_string_new(NULL);
    for (const char *at = folder + shared; *at; at++) {
        g_string_append(way, at[0] == '/' && at[1] ? "../" : "");
    }
    g_string_append(way, path + shared + (path[shared] == '/'));
    return g_string_free(way, FALSE);
}

bool path_leads_up(const char *relative) {
    return g_str_has_prefix(relative, "../");
}

char *path_stem(const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *stem = path_without_extension(name);
    return g_utf8_make_valid(stem, -1);
}

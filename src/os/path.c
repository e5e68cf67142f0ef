#include "os/path.h"

#include "base/text.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

static char *folded(const char *name) {
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *lower = g_utf8_casefold(valid, -1);
    return g_utf8_normalize(lower, -1, G_NORMALIZE_DEFAULT);
}

static char *join(const char *folder, const char *name) {
    const bool alone = g_path_is_absolute(name) || strcmp(folder, ".") == 0;
    return alone ? g_strdup(name) : g_build_filename(folder, name, NULL);
}

// The entry itself, or else the only one that differs from it just in case.
static char *find_entry(const char *folder, const char *name) {
    g_autofree char *exact = join(folder, name);
    g_autoptr(GDir) entries = NULL;
    if (g_file_test(exact, G_FILE_TEST_EXISTS) || !(entries = g_dir_open(folder, 0, NULL))) {
        return g_steal_pointer(&exact);
    }
    g_autofree char *wanted = folded(name);
    g_autofree char *found = NULL;
    for (const char *entry; (entry = g_dir_read_name(entries));) {
        g_autofree char *candidate = folded(entry);
        if (strcmp(candidate, wanted) != 0) {
            continue;
        }
        if (found) {
            return g_steal_pointer(&exact);
        }
        found = join(folder, entry);
    }
    return found ? g_steal_pointer(&found) : g_steal_pointer(&exact);
}

const char *path_resolve(const char *folder, const char *name) {
    g_autofree char *path = join(folder, name);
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

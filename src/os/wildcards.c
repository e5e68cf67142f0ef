#include "os/wildcards.h"

#include "base/text.h"
#include "os/file.h"
#include "os/folder.h"
#include "os/shell.h"

#include <string.h>

// A name that starts with a dot must be asked for, as in other shells.
static bool matches(const char *pattern, const char *name) {
    g_autofree char *folded_pattern = text_folded(pattern);
    g_autofree char *folded_name = text_folded(name);
    return (name[0] != '.' || pattern[0] == '.') &&
           g_pattern_match_simple(folded_pattern, folded_name);
}

// The first `settled` bytes of `path` have no wildcards.
static void add_matches(const char *path, size_t settled, GPtrArray *paths) {
    const char *name = strpbrk(path + settled, "*?");
    if (!name) {
        if (file_exists(path)) {
            g_ptr_array_add(paths, (char *)text_intern(path));
        }
        return;
    }
    while (name > path && !strchr("/:", name[-1])) {
        name--;
    }
    const char *rest = name + strcspn(name, "/");
    g_autofree char *folder = g_strndup(path, (size_t)(name - path));
    g_autofree char *pattern = g_strndup(name, (size_t)(rest - name));
    g_autofree char *listed = g_strconcat(folder, ".", NULL);
    g_autoptr(GPtrArray) names = folder_list(listed, &(Error){0});
    for (uint32_t i = 0; names && i < names->len; i++) {
        if (matches(pattern, names->pdata[i])) {
            g_autofree char *found = g_strconcat(folder, names->pdata[i], rest, NULL);
            add_matches(found, strlen(found) - strlen(rest), paths);
        }
    }
}

bool wildcards_expand(const char *argument, GPtrArray *paths, Error *error) {
    if (SHELL_EXPANDS_WILDCARDS || !strpbrk(argument, "*?")) {
        g_ptr_array_add(paths, (char *)argument);
        return true;
    }
    const uint32_t before = paths->len;
    add_matches(argument, 0, paths);
    return paths->len > before || FAIL(error, "%s: no file matches that", argument);
}

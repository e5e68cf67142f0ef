#include "stage/inputs.h"

#include "base/text.h"
#include "codec/decode.h"

#include <dirent.h>
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

static bool add_folder(GPtrArray *paths, const char *folder, Error *error) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_visible, versionsort);
    if (count < 0) {
        return FAIL(error, "%s: cannot read the folder: %s", folder, g_strerror(errno));
    }
    bool ok = true;
    for (int i = 0; i < count; i++) {
        g_autofree char *path = g_build_filename(folder, entries[i]->d_name, NULL);
        free(entries[i]);
        if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
            // A link may lead back up the tree.
            ok &= g_file_test(path, G_FILE_TEST_IS_SYMLINK) || add_folder(paths, path, error);
        } else if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && file_looks_like_image(path)) {
            g_ptr_array_add(paths, (char *)text_intern(path));
        }
    }
    free(entries);
    return ok;
}

bool inputs_add(GPtrArray *paths, const char *argument, Error *error) {
    if (!g_file_test(argument, G_FILE_TEST_IS_DIR)) {
        g_ptr_array_add(paths, (char *)text_intern(argument));
        return true;
    }
    const uint32_t before = paths->len;
    return add_folder(paths, argument, error) &&
           (paths->len > before || FAIL(error, "%s: the folder holds no images", argument));
}

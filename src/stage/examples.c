#include "stage/examples.h"

#include "base/text.h"
#include "os/data_dir.h"
#include "os/folder.h"

#include <string.h>

GPtrArray *example_names(void) {
    GPtrArray *names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    g_autofree char *folder = data_path("scenes");
    g_autoptr(GPtrArray) files = folder_list(folder, &(Error){0});
    for (uint32_t i = 0; files && i < files->len; i++) {
        const char *file = files->pdata[i];
        if (g_str_has_suffix(file, ".json")) {
            g_autofree char *name = g_strndup(file, strlen(file) - strlen(".json"));
            g_ptr_array_add(names, (char *)text_intern(name));
        }
    }
    return names;
}

const char *example_path(const char *name, Error *error) {
    g_autoptr(GPtrArray) names = example_names();
    g_autofree char *folder = data_path("scenes");
    int32_t index = 0;
    if (names->len == 0) {
        error_set(error, "%s: no examples are there; install mipwalk again", folder);
        return NULL;
    }
    if (!text_to_choice(name, (const char *const *)names->pdata, &index, error)) {
        error_prefix(error, "--example");
        return NULL;
    }
    g_autofree char *path = g_strdup_printf("%s/%s.json", folder, (char *)names->pdata[index]);
    return text_intern(path);
}

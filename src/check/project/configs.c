#include "check/project/configs.h"

#include "base/text.h"
#include "os/links.h"
#include "os/path.h"

static const Config *load(Configs *configs, const char *path) {
    Config *config = configs->failed ? NULL : config_load(path, configs->error);
    configs->failed = !config;
    if (config) {
        g_ptr_array_add(configs->all, config);
    }
    return config;
}

// Messages name it from the current folder, if it lies within that.
static const Config *load_found(Configs *configs, const char *path) {
    g_autofree char *here = path_absolute(".");
    g_autofree char *shown = path_relative(here, path);
    return load(configs, path_leads_up(shown) ? path : shown);
}

Configs configs_start(const char *given, Error *error) {
    Configs configs = {.all = g_ptr_array_new_with_free_func((GDestroyNotify)config_destroy),
                       .by_folder = g_hash_table_new(NULL, NULL),
                       .is_given = given != NULL,
                       .error = error};
    if (given) {
        load(&configs, given);
    }
    return configs;
}

void configs_clear(Configs *configs) {
    g_clear_pointer(&configs->all, g_ptr_array_unref);
    g_clear_pointer(&configs->by_folder, g_hash_table_unref);
}

const Config *configs_find(Configs *configs, const char *path) {
    if (configs->is_given) {
        return configs->failed ? NULL : configs->all->pdata[0];
    }
    g_autofree char *parent = g_path_get_dirname(path);
    const char *folder = text_intern(parent);
    void *known = NULL;
    if (g_str_equal(folder, path) ||
        g_hash_table_lookup_extended(configs->by_folder, folder, NULL, &known)) {
        return known;
    }
    g_autofree char *own = path_in(folder, CONFIG_NAME);
    const Config *config =
        name_is_taken(own) ? load_found(configs, own) : configs_find(configs, folder);
    g_hash_table_insert(configs->by_folder, (char *)folder, (Config *)config);
    return config;
}

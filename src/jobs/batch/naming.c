#include "jobs/batch/naming.h"

#include "base/text.h"
#include "codec/decode.h"
#include "jobs/batch/ledger.h"
#include "material/texture_set.h"
#include "os/file.h"
#include "os/path.h"
#include "stage/inputs.h"

#include <string.h>

typedef struct Naming {
    const BatchOrder *order;
    GArray *recipes;
    GPtrArray *problems;
    GHashTable *inputs_by_output; // whose key is in one letter case
    GPtrArray *passed_over;       // images in the output folder
    bool has_clash;
} Naming;

static const char *output_for(const BatchOrder *order, const char *relative) {
    g_autofree char *name = g_path_get_basename(relative);
    const char *dot = strrchr(name, '.');
    const size_t stem = strlen(relative) - (dot && dot != name ? strlen(dot) : 0);
    g_autofree char *renamed = g_strdup_printf("%.*s.%s", (int)stem, relative, order->extension);
    g_autofree char *path = path_in(order->folder, renamed);
    return text_intern(path);
}

// Windows and macOS, where the folder may go next, take such names as one.
static char *folded(const char *path) {
    return g_utf8_validate(path, -1, NULL) ? g_utf8_casefold(path, -1) : g_strdup(path);
}

static void add_input(Naming *naming, const char *input, const char *relative) {
    Recipe recipe = naming->order->recipe;
    recipe.paths[0] = input;
    recipe.output = output_for(naming->order, relative);
    g_autofree char *key = folded(recipe.output);
    const char *rival = g_hash_table_lookup(naming->inputs_by_output, key);
    if (!rival) {
        g_hash_table_insert(naming->inputs_by_output, g_steal_pointer(&key), (char *)input);
        g_array_append_val(naming->recipes, recipe);
    } else if (rival != input && !file_is_same(rival, input)) {
        naming->has_clash = true;
        g_ptr_array_add(
            naming->problems,
            g_strdup_printf(
                "%s and %s would both be written to %s; rename one, or convert them apart", rival,
                input, recipe.output));
    }
}

// Whether a folder on the way from `root` down to the file is the output's.
static bool lies_in_output(const BatchOrder *order, const char *root, const char *path) {
    g_autofree char *above = g_strdup(path);
    for (char *slash;
         (slash = strrchr(above + strlen(root), '/')) && slash > above + strlen(root);) {
        *slash = '\0';
        if (file_is_same(above, order->folder)) {
            return true;
        }
    }
    return false;
}

static void add_folder(Naming *naming, const char *folder) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    inputs_list(&folder, 1, &(InputLists){.paths = paths, .problems = naming->problems});
    const bool is_output = file_is_same(folder, naming->order->folder);
    // As every path in it starts: the folder, with one slash.
    g_autofree char *root = path_in(folder, "-");
    root[strlen(root) - 1] = '\0';
    for (uint32_t i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        const char *foreign = file_foreign_kind(path);
        if (lies_in_output(naming->order, root, path)) {
            g_ptr_array_add(naming->passed_over, (char *)path);
        } else if (foreign) { // as a rule a working file, beside its export
            listener_warn(naming->order->listener, "%s: left out, since mipwalk does not read %s",
                          path, foreign);
        } else if (!is_output || !ledger_knows(path)) {
            add_input(naming, path, path + strlen(root));
        }
    }
}

static void warn_of_passed_over(const Naming *naming) {
    const BatchOrder *order = naming->order;
    g_autofree char *ending = g_strconcat(".", order->extension, NULL);
    for (uint32_t i = 0; i < naming->passed_over->len; i++) {
        const char *path = naming->passed_over->pdata[i];
        if (!file_has_extension(path, ending) && !ledger_knows(path)) {
            listener_warn(order->listener,
                          "%s: it and the rest of the output folder are not taken as inputs", path);
            return;
        }
    }
}

static GBytes *identity_of(const char *path) {
    FileIdentity identity;
    return file_identity(path, &identity) ? g_bytes_new(&identity, sizeof identity) : NULL;
}

// One file may be converted in place by name, but a batch replaces no source.
static void spare_inputs(const Naming *naming) {
    GArray *recipes = naming->recipes;
    g_autoptr(GHashTable) inputs =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    for (uint32_t i = 0; i < recipes->len; i++) {
        const char *paths[RECIPE_MOST_INPUTS];
        for (size_t p = recipe_inputs(&g_array_index(recipes, Recipe, i), paths); p-- > 0;) {
            GBytes *identity = identity_of(paths[p]);
            if (identity) {
                g_hash_table_add(inputs, identity);
            }
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < recipes->len; i++) {
        const Recipe recipe = g_array_index(recipes, Recipe, i);
        g_autoptr(GBytes) output = identity_of(recipe.output);
        if (output && g_hash_table_contains(inputs, output)) {
            g_ptr_array_add(
                naming->problems,
                g_strdup_printf(
                    "%s: its output would replace the input %s; give --to another folder",
                    recipe.paths[0], recipe.output));
        } else {
            g_array_index(recipes, Recipe, kept++) = recipe;
        }
    }
    g_array_set_size(recipes, kept);
}

static void name_roles(GArray *recipes) {
    g_autofree const char **paths = g_new(const char *, recipes->len + 1);
    for (uint32_t i = 0; i < recipes->len; i++) {
        paths[i] = g_array_index(recipes, Recipe, i).paths[0];
    }
    g_autofree MapName *names = texture_names_find(paths, recipes->len);
    for (uint32_t i = 0; i < recipes->len; i++) {
        g_array_index(recipes, Recipe, i).named = names[i].role;
    }
}

GArray *batch_recipes(const BatchOrder *order, GPtrArray *problems) {
    g_autoptr(GArray) recipes = g_array_new(FALSE, FALSE, sizeof(Recipe));
    g_autoptr(GHashTable) inputs_by_output =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) passed_over = g_ptr_array_new();
    Naming naming = {.order = order,
                     .recipes = recipes,
                     .problems = problems,
                     .inputs_by_output = inputs_by_output,
                     .passed_over = passed_over};
    for (size_t i = 0; i < order->argument_count; i++) {
        const char *argument = order->arguments[i];
        if (file_is_folder(argument)) {
            add_folder(&naming, argument);
        } else {
            g_autofree char *name = g_path_get_basename(argument);
            add_input(&naming, text_intern(argument), name);
        }
    }
    if (naming.has_clash) {
        return NULL;
    }
    warn_of_passed_over(&naming);
    if (order->recipe.preset != PRESET_NONE) {
        name_roles(recipes);
    }
    spare_inputs(&naming);
    return g_steal_pointer(&recipes);
}

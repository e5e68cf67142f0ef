#include "viewer/fix/writing.h"

#include "os/file.h"
#include "os/folder.h"

#include <stdio.h>
#include <string.h>

// The window says which file it is, and one in memory has only a passing name.
static const char *without_output(const char *text, const char *output) {
    const size_t length = strlen(output);
    return g_str_has_prefix(text, output) && g_str_has_prefix(text + length, ": ")
               ? text + length + 2
               : text;
}

typedef struct WarningTaker {
    Writing *writing;
    const char *output;
    GMutex mutex;
} WarningTaker;

static void take_warning(void *context, const char *text) {
    WarningTaker *taker = context;
    char *warnings = taker->writing->warnings;
    g_mutex_lock(&taker->mutex);
    g_strlcat(warnings, warnings[0] ? ". " : "", sizeof taker->writing->warnings);
    g_strlcat(warnings, without_output(text, taker->output), sizeof taker->writing->warnings);
    g_mutex_unlock(&taker->mutex);
}

static bool convert(Writing *writing, const Recipe *recipe) {
    WarningTaker taker = {.writing = writing, .output = recipe->output};
    Conversion conversion = {0};
    g_mutex_init(&taker.mutex);
    const bool worked = conversion_run(recipe, writing->embedded, writing->existing,
                                       &(Listener){.warn = take_warning, .context = &taker},
                                       &conversion, &writing->error);
    g_mutex_clear(&taker.mutex);
    writing->gpu_bytes = conversion.gpu_bytes_after;
    writing->file_bytes = file_size(recipe->output);
    return worked;
}

// Through a file, so that the preview is of the very bytes that an export would write.
static bool convert_to_memory(Writing *writing) {
    g_autofree char *folder = folder_make_temporary();
    if (!folder) {
        return FAIL(&writing->error, "%s: a preview needs a file there, and none can be made",
                    g_get_tmp_dir());
    }
    g_autofree char *path =
        g_strconcat(folder, "/preview", strrchr(writing->recipe.output, '.'), NULL);
    Recipe recipe = writing->recipe;
    recipe.output = path;
    if (convert(writing, &recipe)) {
        writing->file = file_read(path, &writing->error);
    } else {
        const Error whole = writing->error;
        error_set(&writing->error, "%s", without_output(whole.text, path));
    }
    file_remove(path);
    file_remove(folder);
    return writing->file != NULL;
}

static void write_recipe(G_GNUC_UNUSED void *unused, void *item) {
    Writing *writing = item;
    writing->worked =
        writing->is_for_memory ? convert_to_memory(writing) : convert(writing, &writing->recipe);
    job_release();
}

static void forget(Writing *writing) {
    g_clear_pointer(&writing->embedded, g_bytes_unref);
    g_clear_pointer(&writing->file, g_bytes_unref);
}

static void start(Writing *writing, Writing wanted) {
    forget(writing);
    wanted.errand = writing->errand;
    wanted.embedded = wanted.embedded ? g_bytes_ref(wanted.embedded) : NULL;
    *writing = wanted;
    errand_start(&writing->errand, PRIORITY_NORMAL, write_recipe, writing);
}

void writing_start(Writing *writing, const Recipe *recipe, GBytes *embedded, Existing existing) {
    start(writing, (Writing){.recipe = *recipe, .embedded = embedded, .existing = existing});
}

void writing_start_in_memory(Writing *writing, const Recipe *recipe, GBytes *embedded) {
    start(writing, (Writing){.recipe = *recipe, .embedded = embedded, .is_for_memory = true});
}

void writing_clear(Writing *writing) {
    errand_clear(&writing->errand);
    forget(writing);
}

#include "jobs/batch/ledger.h"

#include "os/file.h"
#include "os/folder.h"
#include "os/path.h"

enum { WORD_STAMP, WORD_FINGERPRINT, WORD_BYTES_BEFORE, WORD_BYTES_AFTER, WORD_COUNT };

char *ledger_fingerprint(const Recipe *recipe, const char *version) {
    // A stamp tells files apart, however their paths are spelt.
    Recipe steps = *recipe;
    steps.paths[0] = steps.output = steps.normal_map = NULL;
    g_autofree char *key = recipe_key(&steps);
    g_autoptr(GString) text = g_string_new(version);
    g_string_append_printf(text, " %s", key);
    const char *inputs[RECIPE_MOST_INPUTS];
    for (size_t i = recipe_inputs(recipe, inputs); i-- > 0;) {
        g_string_append_printf(text, " %" G_GUINT64_FORMAT, file_stamp(inputs[i]));
    }
    return g_compute_checksum_for_string(G_CHECKSUM_SHA1, text->str, -1);
}

static char *entry_path(const char *output) {
    g_autofree char *whole = path_absolute(output);
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA1, whole, -1);
    g_autofree char *cache = folder_of_user(FOLDER_CACHE);
    return g_build_path("/", cache, "mipwalk/converted", name, NULL);
}

static uint64_t number_in(char *const *words, size_t index) {
    return g_ascii_strtoull(words[index], NULL, 10);
}

// NULL unless it is whole, and of the file as it is now.
static char **read_entry(const char *output) {
    g_autofree char *path = entry_path(output);
    char text[256] = "";
    file_read_head(path, text, sizeof text - 1);
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    const bool holds = g_str_has_suffix(text, "\n") && g_strv_length(words) == WORD_COUNT &&
                       number_in(words, WORD_STAMP) == file_stamp(output);
    return holds ? g_steal_pointer(&words) : NULL;
}

bool ledger_knows(const char *output) {
    g_auto(GStrv) words = read_entry(output);
    return words != NULL;
}

bool ledger_is_current(const char *output, const char *fingerprint, Conversion *conversion) {
    g_auto(GStrv) words = read_entry(output);
    if (!words || !g_str_equal(words[WORD_FINGERPRINT], fingerprint)) {
        return false;
    }
    *conversion = (Conversion){.gpu_bytes_before = number_in(words, WORD_BYTES_BEFORE),
                               .gpu_bytes_after = number_in(words, WORD_BYTES_AFTER)};
    return true;
}

bool ledger_record(const char *output, const char *fingerprint, const Conversion *conversion,
                   Error *error) {
    g_autofree char *path = entry_path(output);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *text = g_strdup_printf(
        "%" G_GUINT64_FORMAT " %s %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT "\n",
        file_stamp(output), fingerprint, conversion->gpu_bytes_before, conversion->gpu_bytes_after);
    g_autoptr(GError) failure = NULL;
    return folder_make(folder, error) &&
           (g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0666, &failure) ||
            FAIL(error, "%s", failure->message));
}

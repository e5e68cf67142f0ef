#include "check/project/baseline.h"

#include "base/text.h"
#include "os/atomic_file.h"
#include "os/path.h"
#include "json/json.h"
#include "json/text.h"

// Free it with g_free.
static char *entry_line(const char *file, const char *rule, const char *subject) {
    g_autoptr(cJSON) entry = cJSON_CreateObject();
    cJSON_AddStringToObject(entry, "file", file);
    cJSON_AddStringToObject(entry, "rule", rule);
    if (subject) {
        cJSON_AddStringToObject(entry, "subject", subject);
    }
    char *line = cJSON_PrintUnformatted(entry);
    char *portable = text_composed(line);
    cJSON_free(line);
    return portable;
}

static char *line_for(const Baseline *baseline, const char *file, const Finding *finding) {
    g_autofree char *whole = path_absolute(file);
    g_autofree char *relative = path_relative(baseline->folder, whole);
    return entry_line(relative, rule_info(finding->rule)->name, finding->subject);
}

Baseline baseline_start(const char *path) {
    g_autofree char *whole = path_absolute(path);
    return (Baseline){.path = path,
                      .folder = g_path_get_dirname(whole),
                      .entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

void baseline_clear(Baseline *baseline) {
    g_clear_pointer(&baseline->folder, g_free);
    g_clear_pointer(&baseline->entries, g_hash_table_unref);
}

static bool read_entry(Baseline *baseline, Json json, Error *error) {
    const char *file = NULL, *subject = NULL;
    int32_t rule = 0;
    if (!json_check_object(json, KEYS("file", "rule", "subject"), error) ||
        !json_require(json, "file", error) || !json_require(json, "rule", error) ||
        !json_text(json_member(&json, "file"), &file, error) ||
        !json_choice(json_member(&json, "rule"), rule_names(), &rule, error) ||
        !json_text(json_member(&json, "subject"), &subject, error)) {
        return false;
    }
    g_hash_table_add(baseline->entries, entry_line(file, rule_names()[rule], subject));
    return true;
}

bool baseline_read(Baseline *baseline, Error *error) {
    g_autoptr(cJSON) tree = json_file_parse(baseline->path, error);
    if (!tree) {
        return false;
    }
    const Json root = {.node = tree};
    const Json entries = json_member(&root, "findings");
    bool is_read = json_check_version(root, error) &&
                   json_check_object(root, KEYS("version", "findings"), error) &&
                   json_require(root, "findings", error) &&
                   json_check_list(entries, 0, INT32_MAX, error);
    JSON_FOR_EACH (entry, &entries) {
        is_read = is_read && read_entry(baseline, entry, error);
    }
    return is_read || FAIL_IN(error, "%s", baseline->path);
}

bool baseline_write(const Baseline *baseline, Error *error) {
    guint count = 0;
    g_autofree void **lines = g_hash_table_get_keys_as_array(baseline->entries, &count);
    qsort(lines, count, sizeof *lines, text_compare_at);
    AtomicFile file;
    if (!atomic_file_open(&file, baseline->path, error)) {
        return false;
    }
    fputs("{\n  \"version\": 1,\n  \"findings\": [\n", file.stream);
    for (guint i = 0; i < count; i++) {
        fprintf(file.stream, "    %s%s\n", (const char *)lines[i], i + 1 < count ? "," : "");
    }
    fputs("  ]\n}\n", file.stream);
    return atomic_file_commit(&file, error);
}

void baseline_add(Baseline *baseline, const char *file, const Finding *finding) {
    g_hash_table_add(baseline->entries, line_for(baseline, file, finding));
}

bool baseline_take(Baseline *baseline, const char *file, const Finding *finding) {
    g_autofree char *line = line_for(baseline, file, finding);
    return g_hash_table_remove(baseline->entries, line);
}

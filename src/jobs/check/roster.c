#include "jobs/check/roster.h"

#include "base/text.h"
#include "check/project/glob.h"
#include "codec/decode.h"
#include "model/file_kind.h"
#include "os/folder.h"
#include "os/path.h"
#include "stage/inputs.h"

static void destroy_entry(void *item) {
    RosterEntry *entry = item;
    g_clear_pointer(&entry->dossier.uses, g_array_unref);
    g_clear_pointer(&entry->assessment.findings, g_array_unref);
    g_clear_pointer(&entry->density_bins, g_array_unref);
    g_free(entry->failure);
    g_free(entry);
}

Roster roster_start(const char *config, const Policy *options, const GPtrArray *excluded,
                    Error *error) {
    return (Roster){.entries = g_ptr_array_new_with_free_func(destroy_entry),
                    .by_whole = g_hash_table_new(NULL, NULL),
                    .problems = g_ptr_array_new_with_free_func(g_free),
                    .configs = configs_start(config, error),
                    .options = options,
                    .excluded = excluded,
                    .working_folder = path_absolute(".")};
}

void roster_clear(Roster *roster) {
    g_clear_pointer(&roster->entries, g_ptr_array_unref);
    g_clear_pointer(&roster->by_whole, g_hash_table_unref);
    g_clear_pointer(&roster->problems, g_ptr_array_unref);
    g_clear_pointer(&roster->working_folder, g_free);
    configs_clear(&roster->configs);
}

static const char *whole_path(const char *path) {
    g_autofree char *whole = path_absolute(path);
    return text_intern(whole);
}

bool roster_excludes(Roster *roster, const char *path) {
    const char *whole = whole_path(path);
    const Config *config = configs_find(&roster->configs, whole);
    const bool is_excluded =
        globs_match(roster->excluded, path) || (config && config_excludes(config, whole));
    roster->excluded_count += is_excluded;
    return is_excluded;
}

RosterEntry *roster_find(const Roster *roster, const char *path) {
    return g_hash_table_lookup(roster->by_whole, whole_path(path));
}

const char *entry_file(const RosterEntry *entry) {
    return entry->holder ? whole_path(entry->holder) : entry->whole;
}

RosterEntry *roster_add(Roster *roster, const char *path, const char *holder, EntryKind kind) {
    const char *whole = whole_path(path);
    RosterEntry *entry = g_hash_table_lookup(roster->by_whole, whole);
    if (entry) {
        return entry;
    }
    entry = g_new(RosterEntry, 1);
    *entry = (RosterEntry){.kind = kind,
                           .dossier = {.path = path, .name.green = NORMAL_GREEN_AUTO},
                           .whole = whole,
                           .holder = holder,
                           .config = configs_find(&roster->configs, whole),
                           .assessment.findings = kind == ENTRY_IMAGE ? NULL : findings_create()};
    if (entry->config) {
        entry->dossier.policy = config_policy_for(entry->config, entry_file(entry));
    }
    policy_overlay(&entry->dossier.policy, roster->options);
    g_ptr_array_add(roster->entries, entry);
    g_hash_table_insert(roster->by_whole, (char *)whole, entry);
    return entry;
}

static bool skips(void *roster, const char *path) {
    return roster_excludes(roster, path);
}

void roster_list(Roster *roster, const char *const *arguments, size_t count, bool with_models) {
    g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    for (size_t i = 0; i < count; i++) {
        if (!roster_excludes(roster, arguments[i])) {
            g_hash_table_add(named, (char *)text_intern(arguments[i]));
            g_ptr_array_add(kept, (char *)arguments[i]);
        }
    }
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_autoptr(GPtrArray) models = g_ptr_array_new();
    inputs_list((const char *const *)kept->pdata, kept->len,
                &(InputLists){.paths = paths,
                              .problems = roster->problems,
                              .models = with_models ? models : NULL,
                              .skips = skips,
                              .context = roster});
    for (uint32_t i = 0; i < paths->len; i++) {
        const bool is_named = g_hash_table_contains(named, paths->pdata[i]);
        const FileKind kind = is_named ? file_kind(paths->pdata[i]) : FILE_KIND_IMAGE;
        roster_add(roster, paths->pdata[i], NULL,
                   kind == FILE_KIND_IMAGE   ? ENTRY_IMAGE
                   : kind == FILE_KIND_MODEL ? ENTRY_MODEL
                                             : ENTRY_SCENE)
            ->was_walked |= !is_named;
    }
    for (uint32_t i = 0; i < models->len; i++) {
        roster_add(roster, models->pdata[i], NULL, ENTRY_MODEL);
    }
}

static bool has_a_name(const RosterEntry *entry) {
    return entry->kind == ENTRY_IMAGE && !entry->holder;
}

// A file gets the same findings alone as with its folder, as when a hook checks only what changed.
static void add_neighbours(const Roster *roster, const RosterEntry *entry, GHashTable *listed,
                           GPtrArray *paths) {
    g_autofree char *folder = g_path_get_dirname(entry->whole);
    Error unused; // a folder that can be entered and not listed has no sets
    const bool is_new = g_hash_table_add(listed, (char *)text_intern(folder));
    g_autoptr(GPtrArray) names = is_new && !entry->was_walked ? folder_list(folder, &unused) : NULL;
    for (uint32_t i = 0; names && i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *path = path_join(folder, name);
        if (name[0] != '.' && !roster_find(roster, path) && file_looks_like_image(path)) {
            g_ptr_array_add(paths, (char *)text_intern(path));
        }
    }
}

void roster_read_names(Roster *roster) {
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_autoptr(GPtrArray) roots = g_ptr_array_new();
    for (uint32_t i = 0; i < roster->entries->len; i++) {
        RosterEntry *entry = roster_at(roster, i);
        if (has_a_name(entry)) {
            g_ptr_array_add(named, entry);
            g_ptr_array_add(paths, (char *)entry->whole);
            g_ptr_array_add(roots,
                            entry->config ? (char *)entry->config->folder : roster->working_folder);
        }
    }
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < named->len; i++) {
        add_neighbours(roster, named->pdata[i], listed, paths);
    }
    g_autofree NameHint *hints = name_hints_find((const char *const *)paths->pdata, paths->len,
                                                 (const char *const *)roots->pdata, roots->len);
    for (uint32_t i = 0; i < named->len; i++) {
        ((RosterEntry *)named->pdata[i])->dossier.name = hints[i];
    }
}

void entry_add_finding(RosterEntry *entry, Finding *finding) {
    policy_file_finding(&entry->dossier.policy, finding, entry->assessment.findings);
}

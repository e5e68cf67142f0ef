// The files of one run of `mipwalk check`, each once, and what has been found in them.
#pragma once

#include "check/check.h"
#include "check/project/configs.h"

typedef enum EntryKind { ENTRY_IMAGE, ENTRY_MODEL, ENTRY_SCENE, ENTRY_CONFIG } EntryKind;

typedef struct RosterEntry {
    EntryKind kind;
    Dossier dossier;       // whose path is as the user or a model gave it
    const char *whole;     // that path made absolute; interned
    const char *holder;    // the model that an image lies in, or NULL
    const Config *config;  // or NULL
    bool was_walked;       // it was found in a folder, and so were the images beside it
    Assessment assessment; // of any but an image, only the findings
    GArray *density_bins;  // of a model
    char *failure;         // why it could not be checked, or NULL
} RosterEntry;

typedef struct Roster {
    GPtrArray *entries;   // of RosterEntry, in the order that they were met
    GHashTable *by_whole; // their absolute paths to them
    GPtrArray *problems;  // a line for each folder or link that could not be read
    Configs configs;
    const Policy *options;
    const GPtrArray *excluded; // globs
    char *working_folder;
    uint32_t excluded_count; // of the files and folders that were left out
} Roster;

// It borrows all of these. A configuration that cannot be read, now or later, sets `configs.failed`
// and the error.
Roster roster_start(const char *config, const Policy *options, const GPtrArray *excluded,
                    Error *error);
void roster_clear(Roster *roster);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Roster, roster_clear)

static inline RosterEntry *roster_at(const Roster *roster, uint32_t index) {
    return roster->entries->pdata[index];
}

// Counts it, if the options or its configuration leave it out.
bool roster_excludes(Roster *roster, const char *path);
// The entry that the interned path has or now gets. An image with a `holder` has that model's
// policy.
RosterEntry *roster_add(Roster *roster, const char *path, const char *holder, EntryKind kind);
// NULL if it has none.
RosterEntry *roster_find(const Roster *roster, const char *path);

// Adds the files, and the images in the folders; `with_models`, the models in them too.
void roster_list(Roster *roster, const char *const *arguments, size_t count, bool with_models);
// Gives each image that is a file the hint of its name, among all the images of its folder.
void roster_read_names(Roster *roster);

// The absolute path of the file that it is, or lies in.
const char *entry_file(const RosterEntry *entry);
// Moves the finding to the entry, as its policy asks.
void entry_add_finding(RosterEntry *entry, Finding *finding);

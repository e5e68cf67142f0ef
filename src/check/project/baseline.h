// The findings that a project has accepted for now. One is known by its file and its rule, and not
// by its figures, so that editing a texture does not make it new.
#pragma once

#include "check/finding.h"

typedef struct Baseline {
    const char *path;
    char *folder;        // absolute; the files' paths start there, so that any checkout shares them
    GHashTable *entries; // each as its line of JSON
} Baseline;

// With no entries.
Baseline baseline_start(const char *path);
void baseline_clear(Baseline *baseline);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Baseline, baseline_clear)

// Errors of both name the file.
bool baseline_read(Baseline *baseline, Error *error);
// Sorted, with a line for each entry, so that a review shows what changed.
bool baseline_write(const Baseline *baseline, Error *error);

void baseline_add(Baseline *baseline, const char *file, const Finding *finding);
// Removes the entry, if there is one.
bool baseline_take(Baseline *baseline, const char *file, const Finding *finding);

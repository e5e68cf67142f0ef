// Notices when files change, however an editor saves them.
#pragma once

#include "base/error.h"

#include <stdint.h>

// A number that changes when the file at `path` is written or replaced; 0 while there is none.
uint64_t file_stamp(const char *path);

typedef struct Source {
    const char *path; // interned; a file or a folder
    uint64_t stamp;   // from before it was read
} Source;

typedef struct Watch Watch;

// The listener hears of folders that cannot be watched.
Watch *watch_create(const Listener *listener);
void watch_destroy(Watch *watch);

// From now on, reports changes to these Sources only.
void watch_set(Watch *watch, const GArray *sources);

// True once for each change, a moment after it. Never waits.
bool watch_changed(Watch *watch);

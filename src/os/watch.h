// Notices when files change, however an editor saves them, and on drives that send no events. A
// thread of its own does the looking, so none of these functions touches the disk.
#pragma once

#include "os/file.h"
#include "os/trail.h"

typedef struct Watch Watch;

// The listener hears of it if there can be no watching.
Watch *watch_create(const Listener *listener);
void watch_destroy(Watch *watch);

// From now on, reports changes to these Sources only.
void watch_set(Watch *watch, const GArray *sources);
// Reports changes to these Sources as well as to the earlier ones.
void watch_add(Watch *watch, const GArray *sources);

// True once for each change, a moment after it. Never waits, and allocates nothing.
bool watch_changed(Watch *watch);

// Checks images on the queue.
#pragma once

#include "jobs/check/roster.h"

// Takes RosterEntry, and gives each its assessment or its failure. Shows progress only for a
// `task`.
void images_check(const GPtrArray *entries, const Listener *listener, const char *task);

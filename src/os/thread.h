// Threads that last as long as the process.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Returns once the thread runs, or false if there can be no more. Wine prints errors of its own
// when a process ends while a thread is still starting.
bool thread_start(const char *name, GThreadFunc run, void *data);

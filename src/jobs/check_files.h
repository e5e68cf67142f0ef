// What `mipwalk check` does with its files.
#pragma once

#include "check/check.h"

// One of the two is NULL.
typedef struct CheckResult {
    const char *path;
    GArray *findings; // of Finding
    char *failure;    // why the file could not be checked
} CheckResult;

// Checks on the queue. Returns a CheckResult for each path, in their order; the array frees them.
GArray *check_files(const GPtrArray *paths, const CheckOptions *options, const Listener *listener);

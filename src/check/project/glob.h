// Patterns for paths, in the manner of .gitignore, but in any letter case.
//
// * and ? stay within a name, ** crosses folders, [abc] is one of those letters and {a,b} either
// word. A pattern that matches a folder matches all that lies in it.
#pragma once

#include "base/error.h"

typedef enum Anchoring {
    ANCHOR_IF_SLASHED, // a pattern with a slash before its end starts at the path's start
    ANCHOR_NOWHERE,    // every pattern may start at any folder
} Anchoring;

// An empty list of patterns.
GPtrArray *globs_create(void);
bool globs_add(GPtrArray *globs, const char *pattern, Anchoring anchoring, Error *error);
// Whether any of them matches a relative path.
bool globs_match(const GPtrArray *globs, const char *path);

// The example scenes that ship with the program.
#pragma once

#include "base/error.h"

// Their interned names, sorted, with a NULL after the last. The caller unrefs the array.
GPtrArray *example_names(void);

// The interned path of its scene file. The error lists the names.
const char *example_path(const char *name, Error *error);

// Libraries that are loaded only when they are needed, and then stay.
#pragma once

#include "base/error.h"

typedef struct Library Library;
// To be cast to the function's real type.
typedef void LibraryFunction(void);

// `name` is "heif" for libheif, and `version` the number of its binary interface.
Library *library_open(const char *name, int version, Error *error);
// NULL if the library lacks it.
LibraryFunction *library_function(Library *library, const char *name);

// What `mipwalk convert --to` is asked for.
#pragma once

#include "prepare/recipe.h"

typedef struct BatchOrder {
    const char *const *arguments; // files and folders
    size_t argument_count;
    const char *folder, *extension; // of the outputs; the extension has no dot
    Recipe recipe;                  // for a file, with no paths
    const char *version;            // of the program
    const Listener *listener;
    void (*complain)(const char *text); // of a file that failed
} BatchOrder;

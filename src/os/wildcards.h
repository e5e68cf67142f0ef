// What * and ? in a file's name stand for, where the shell leaves that to the program.
#pragma once

#include "base/error.h"

// Adds the interned paths that match, in any letter case and in the order of folder_list, and fails
// if none does. Any other argument is added as it is.
bool wildcards_expand(const char *argument, GPtrArray *paths, Error *error);

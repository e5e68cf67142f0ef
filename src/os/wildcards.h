// What * and ? in a file's name stand for, where the shell leaves that to the program.
#pragma once

#include <glib.h>

// Adds the interned paths that match, in any letter case and in the order of folder_list; or
// `argument` itself, if none does.
void wildcards_expand(const char *argument, GPtrArray *paths);

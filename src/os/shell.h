// Words of a command that the user will paste into a shell: a POSIX one, or PowerShell. Free the
// results with g_free.
#pragma once

#include <stdbool.h>

// Quoted only if it must be.
char *shell_word(const char *word);
// A file's name, which the program must not take for an option.
char *shell_path(const char *path);
// The same, in printable UTF-8 whatever bytes the name holds, for a terminal or JSON.
char *shell_printable_path(const char *path);

// Whether *.dds has become a list of names before the program sees it.
extern const bool SHELL_EXPANDS_WILDCARDS;

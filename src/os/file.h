// Reading files. Errors from here name the file.
#pragma once

#include "base/error.h"

// NULL for a folder, or a file that is missing, unreadable, empty or over the budget.
// A zero byte follows the data, uncounted. The caller unrefs the result.
GBytes *file_read(const char *path, Error *error);

// Whether `path` ends in `extension` (".png"), in any letter case.
bool file_has_extension(const char *path, const char *extension);

// Reads up to `size` bytes from the start of a regular file, and returns how many there were.
size_t file_read_head(const char *path, void *head, size_t size);

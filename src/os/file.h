// Reading files, and telling them apart. Errors from here name the file.
#pragma once

#include "base/error.h"

#include <stdint.h>
#include <stdio.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

// NULL for a folder, or a file that is missing, unreadable, empty or over the budget.
// A zero byte follows the data, uncounted. The caller unrefs the result.
GBytes *file_read(const char *path, Error *error);
// The same, to be read piece by piece.
FILE *file_open(const char *path, size_t *size, Error *error);

// To read and write in place; NULL on any failure.
FILE *file_open_to_change(const char *path);
// A file, or an empty folder.
bool file_remove(const char *path);

// Of what the path leads to, through any links.
bool file_exists(const char *path);
bool file_is_regular(const char *path);
bool file_is_folder(const char *path);

// Whether `path` ends in `extension` (".png"), in any letter case.
bool file_has_extension(const char *path, const char *extension);

// Reads up to `size` bytes from the start of a regular file, and returns how many there were.
size_t file_read_head(const char *path, void *head, size_t size);

// Fails unless `path` leads to something, of whatever kind, that the user may read.
bool file_check_access(const char *path, Error *error);

// 0 while there is none.
uint64_t file_size(const char *path);

// A number that changes when the file or folder is written or replaced; 0 while there is none.
// Its top bit is never set.
uint64_t file_stamp(const char *path);

// Equal for every name of a file or folder, through symbolic and hard links.
typedef struct FileIdentity {
    uint64_t device, number;
} FileIdentity;

// False if `path` leads nowhere.
bool file_identity(const char *path, FileIdentity *identity);
// False if either leads nowhere.
bool file_is_same(const char *a, const char *b);

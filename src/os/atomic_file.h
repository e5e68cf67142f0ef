// Writing a file so that a failure leaves the earlier one whole. Errors from here name the file.
#pragma once

#include "base/error.h"

#include <stdio.h>

// A temporary file beside `path` that takes its place on commit.
typedef struct AtomicFile {
    FILE *stream; // write here; atomic_file_flush notices any failed write
    char *path;
    char *temporary;
} AtomicFile;

// A symbolic link stays, and the file that it names is written, even if there is none yet. A
// replaced file keeps its mode, access list, group and owner, as far as the system allows.
bool atomic_file_open(AtomicFile *file, const char *path, Error *error);
// Whether `path` could be written now. Leaves nothing behind.
bool atomic_file_check(const char *path, Error *error);
// Gets every byte to the disk.
bool atomic_file_flush(AtomicFile *file, Error *error);
// Flushes and renames. The file is released whether or not that works.
bool atomic_file_commit(AtomicFile *file, Error *error);
// As atomic_file_commit, but fails rather than replace an existing file.
bool atomic_file_commit_new(AtomicFile *file, Error *error);

typedef enum Existing { EXISTING_REPLACE, EXISTING_REFUSE } Existing;

// Opens, writes and commits.
bool atomic_file_write_text(const char *path, const char *text, Existing existing, Error *error);

// Commits all, in order, or none: when one fails, those before it are taken back.
bool atomic_file_commit_all(AtomicFile *files, size_t count, Existing existing, Error *error);

// Removes the temporary file. Does nothing to a zeroed or released AtomicFile.
void atomic_file_discard(AtomicFile *file);
// For a process that is about to end: removes every temporary file, and stops for good any thread
// that goes on to make or commit one.
void atomic_file_abandon_all(void);

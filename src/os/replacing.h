// The system's part of putting one file in another's place, for atomic_file.c. A failure leaves its
// cause in errno.
#pragma once

#include <stdbool.h>
#include <stdio.h>

// Makes a new file, and fills in the six Xs that `name` ends in.
FILE *replacing_create(char *name);

// Whether the user may write to the file that is there.
bool replacing_may_write(const char *path);
// Whether its folder lets only another user replace it.
bool replacing_is_guarded(const char *path);

// Whoever could use the old file can use the new one, as far as the system allows.
void replacing_copy_permissions(FILE *stream, const char *path, const char *old_path);

// Gets what has been flushed to the disk.
bool replacing_sync(FILE *stream);

// Both are one step, so that `to` is never missing or partly written. The second fails with EEXIST
// rather than replace a file.
bool replacing_rename(const char *from, const char *to);
bool replacing_rename_to_new(const char *from, const char *to);

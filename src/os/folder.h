// Listing and making folders. Errors from here name the folder.
#pragma once

#include "base/error.h"

// The names, hidden ones too, in the order of a file manager (2.png before 10.png). NULL for a
// folder that cannot be both listed and entered. The caller unrefs the array.
GPtrArray *folder_list(const char *path, Error *error);

// With any that are missing above it. One that exists is fine.
bool folder_make(const char *path, Error *error);

// A new one among the system's temporary files, or NULL. Free it with g_free.
char *folder_make_temporary(void);

typedef enum UserFolder { FOLDER_HOME, FOLDER_STATE, FOLDER_CACHE } UserFolder;

// Free it with g_free.
char *folder_of_user(UserFolder which);

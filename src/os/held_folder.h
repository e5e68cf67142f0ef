// A scratch folder that one process holds. The hold ends with the process, however that ends, so
// a folder that can be taken was left behind.
#pragma once

#include "base/error.h"

typedef struct HeldFolder HeldFolder;

// A new one, for this user alone, whose path starts with `prefix`. Makes its parents too.
HeldFolder *held_folder_create(const char *prefix, Error *error);
// NULL while another holds it, or if this user may not write in it.
HeldFolder *held_folder_take(const char *path);

const char *held_folder_path(const HeldFolder *folder);

// Both end the hold, and do nothing to NULL. The second also deletes the folder and its files.
void held_folder_release(HeldFolder *folder);
void held_folder_remove(HeldFolder *folder);

// Seeing through symbolic links. The caller frees returned paths with g_free.
#pragma once

#include <stdbool.h>

// The name that a chain of links ends in, whether or not a file has that name yet.
char *link_destination(const char *path);

// Absolute, with no links and no "..". NULL if there is no such file or folder.
char *link_free_path(const char *path);
// The same for the folder of `path`, which itself need not exist.
char *link_free_folder(const char *path);

// Whether anything has this name, a link that leads nowhere included.
bool name_is_taken(const char *path);

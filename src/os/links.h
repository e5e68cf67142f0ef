// Seeing through symbolic links. The caller frees returned paths with g_free.
#pragma once

#include <stdbool.h>

// What a link says; NULL for anything else.
char *link_text(const char *path);

// Absolute, with no links and no "..". NULL if there is no such file or folder.
char *link_free_path(const char *path);
// The folder of `path`, which itself need not exist, as a ".." in it would find it.
char *link_free_folder(const char *path);

// Whether anything has this name, a link that leads nowhere included.
bool name_is_taken(const char *path);

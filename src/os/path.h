// Paths written inside scene and model files, which often come from Windows. Safe on any thread.
#pragma once

#include <stdbool.h>

// `name` as seen from `folder`, unless it is absolute. Free it with g_free.
char *path_join(const char *folder, const char *name);

// Up to the last dot of its last part, if that has one. Free it with g_free.
char *path_without_extension(const char *path);

// Its last part without the extension, as valid UTF-8. Free it with g_free.
char *path_stem(const char *path);

// The interned path of `name`, taken from `folder`. Where no such file exists, backslashes count as
// slashes and letter case is ignored. If that finds none either, opening the result says so.
const char *path_resolve(const char *folder, const char *name);

// The way from one absolute path, a folder's, to another, with slashes; empty if they are the same.
// Free it with g_free.
char *path_relative(const char *folder, const char *path);
// Whether such a way starts by leaving the folder.
bool path_leads_up(const char *relative);

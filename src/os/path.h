// Paths, which have slashes on every system, and the names in scene and model files, which may not.
// Safe on any thread.
#pragma once

#include <stdbool.h>

// The two, with one slash between them. Free it with g_free, as the next three.
char *path_in(const char *folder, const char *name);
// `name` as seen from `folder`, unless it is absolute.
char *path_join(const char *folder, const char *name);
// The same for a name in a file, which may not lead to another computer.
char *path_as_written(const char *folder, const char *name);
// From the root, with no "." or "..", and with links left as they are.
char *path_absolute(const char *path);

// Up to the last dot of its last part, if that has one. Free it with g_free.
char *path_without_extension(const char *path);

// Its last part without the extension, as valid UTF-8. Free it with g_free.
char *path_stem(const char *path);

// The interned path of `name`, taken from `folder`. Where no such file exists, backslashes count as
// slashes and letter case is ignored. If that finds none either, opening the result says so.
const char *path_resolve(const char *folder, const char *name);

// The way from one absolute path, a folder's, to another, with slashes; empty if they are the same.
// To another drive it is the whole path. Free it with g_free.
char *path_relative(const char *folder, const char *path);
// Whether such a way starts by leaving the folder.
bool path_leads_up(const char *relative);

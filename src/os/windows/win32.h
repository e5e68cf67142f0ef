// What the files of this folder share. Windows' own text is UTF-16.
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <windows.h>

// Nobody is kept from anything by a file that mipwalk has open.
enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

// Free these with g_free. The first is absolute and, if it is long, in the form that has no limit
// of 260 characters. The second is plain, with slashes.
wchar_t *win32_path(const char *path);
char *win32_path_text(const wchar_t *path);
wchar_t *win32_text(const char *text);

// Sets errno from GetLastError, and returns false. A file that another program holds is EBUSY.
bool win32_failed(void);

// Of a file or a folder. NULL, with errno set, on failure.
HANDLE win32_open(const char *path, DWORD access, DWORD sharing, DWORD disposition, DWORD flags);
// Takes the handle, which may be NULL. The mode is "rb", "wb" or "w+b".
FILE *win32_stream(HANDLE file, const char *mode);
// Every link resolved, in the letter case on the disk; NULL where the drive cannot tell.
char *win32_final_path(HANDLE file);

// For `do { ... } while (!done && win32_may_free_soon(&tries))`. A virus scanner, an indexer or an
// editor that is saving holds a file for a moment, so this pauses, and gives up after two seconds.
bool win32_may_free_soon(uint32_t *tries);

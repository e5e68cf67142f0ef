#include "os/links.h"

#include "os/disk.h"
#include "os/windows/win32.h"

static DWORD attributes_of(const char *path) {
    g_autofree wchar_t *name = win32_path(path);
    return GetFileAttributesW(name);
}

// A cloud drive's files are reparse points too, but have no text.
char *link_text(const char *path) {
    const DWORD attributes = attributes_of(path);
    if (attributes == INVALID_FILE_ATTRIBUTES || !(attributes & FILE_ATTRIBUTE_REPARSE_POINT)) {
        return NULL;
    }
    g_autofree char *name = disk_name(path);
    g_autofree char *text = g_file_read_link(name, NULL);
    return text && text[0] ? disk_with_slashes(text) : NULL;
}

char *link_free_path(const char *path) {
    HANDLE file = win32_open(path, 0, SHARE_ALL, OPEN_EXISTING, 0);
    if (!file) {
        return NULL;
    }
    char *final = win32_final_path(file);
    CloseHandle(file);
    return final ? final : disk_absolute(path);
}

// Windows takes ".." out of a path before it meets any link.
char *link_free_folder(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    return name_is_taken(folder) ? disk_absolute(folder) : NULL;
}

bool name_is_taken(const char *path) {
    return attributes_of(path) != INVALID_FILE_ATTRIBUTES;
}

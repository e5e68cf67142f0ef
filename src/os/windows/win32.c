#include "os/windows/win32.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>

// Those that bypass the limit, for a drive and for a server.
static const char LONG_PREFIX[] = "//?/", LONG_SERVER_PREFIX[] = "//?/UNC/";

wchar_t *win32_text(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_utf8_to_utf16(valid, -1, NULL, NULL, NULL);
}

wchar_t *win32_path(const char *path) {
    g_autofree wchar_t *given = win32_text(path);
    const DWORD size = GetFullPathNameW(given, 0, NULL, NULL);
    g_autofree wchar_t *full = g_new0(wchar_t, size + 1);
    GetFullPathNameW(given, size, full, NULL);
    g_autofree char *plain = win32_path_text(full);
    const bool is_on_server = g_str_has_prefix(plain, "//");
    // The limit for a folder is 248. Devices have a prefix of their own.
    const bool stays = size < 240 || (is_on_server && strchr(".?", plain[2]));
    g_autofree char *prefixed = stays          ? g_strdup(plain)
                                : is_on_server ? g_strconcat(LONG_SERVER_PREFIX, plain + 2, NULL)
                                               : g_strconcat(LONG_PREFIX, plain, NULL);
    return win32_text(g_strdelimit(prefixed, "/", '\\'));
}

char *win32_path_text(const wchar_t *path) {
    // Unlike GLib's, this conversion gets past half of a surrogate pair.
    const int size = WideCharToMultiByte(CP_UTF8, 0, path, -1, NULL, 0, NULL, NULL);
    g_autofree char *text = g_malloc0((size_t)size + 1);
    WideCharToMultiByte(CP_UTF8, 0, path, -1, text, size, NULL, NULL);
    g_strdelimit(text, "\\", '/');
    if (g_str_has_prefix(text, LONG_SERVER_PREFIX)) {
        return g_strconcat("//", text + strlen(LONG_SERVER_PREFIX), NULL);
    }
    const size_t skipped = strlen(LONG_PREFIX);
    const bool has_prefix =
        g_str_has_prefix(text, LONG_PREFIX) && text[skipped] && text[skipped + 1] == ':';
    return g_strdup(text + (has_prefix ? skipped : 0));
}

static int cause_of(DWORD code) {
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_PATHNAME:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_DELETE_PENDING: return ENOENT;
    case ERROR_INVALID_NAME: return EILSEQ;
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    case ERROR_DIRECTORY: return ENOTDIR;
    case ERROR_ACCESS_DENIED: return EACCES;
    case ERROR_WRITE_PROTECT: return EROFS;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE: return EBUSY;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return ENOSPC;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY: return ENOMEM;
    default: return EIO;
    }
}

bool win32_failed(void) {
    errno = cause_of(GetLastError());
    return false;
}

HANDLE win32_open(const char *path, DWORD access, DWORD sharing, DWORD disposition, DWORD flags) {
    g_autofree wchar_t *name = win32_path(path);
    HANDLE file = CreateFileW(name, access, sharing, NULL, disposition,
                              flags | FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return file != INVALID_HANDLE_VALUE || win32_failed() ? file : NULL;
}

FILE *win32_stream(HANDLE file, const char *mode) {
    const int descriptor = file ? _open_osfhandle((intptr_t)file, _O_BINARY) : -1;
    return descriptor >= 0 ? _fdopen(descriptor, mode) : NULL;
}

char *win32_final_path(HANDLE file) {
    const DWORD size = GetFinalPathNameByHandleW(file, NULL, 0, 0) + 1;
    g_autofree wchar_t *path = g_new0(wchar_t, size + 1);
    return GetFinalPathNameByHandleW(file, path, size, 0) && path[0] ? win32_path_text(path) : NULL;
}

bool win32_may_free_soon(uint32_t *tries) {
    enum { PAUSE_MS = 50, MOST_TRIES = 40 };
    if (errno != EBUSY || ++*tries > MOST_TRIES) {
        return false;
    }
    Sleep(PAUSE_MS);
    return true;
}

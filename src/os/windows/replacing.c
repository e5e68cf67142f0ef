#include "os/replacing.h"

#include "os/windows/win32.h"

#include <errno.h>
#include <io.h>

// Not g_mkstemp, whose file could not be deleted while it is open, as Ctrl+C needs.
FILE *replacing_create(char *name) {
    enum { XS = 6 };
    HANDLE file = NULL;
    do {
        g_snprintf(name + strlen(name) - XS, XS + 1, "%06x", g_random_int() >> 8);
        file = win32_open(name, GENERIC_WRITE, SHARE_ALL, CREATE_NEW, 0);
    } while (!file && errno == EEXIST);
    return win32_stream(file, "wb");
}

static bool can_be_deleted(const char *path) {
    HANDLE file = win32_open(path, DELETE, SHARE_ALL, OPEN_EXISTING, 0);
    return file && CloseHandle(file);
}

bool replacing_may_write(const char *path) {
    g_autofree wchar_t *name = win32_path(path);
    if (GetFileAttributesW(name) & FILE_ATTRIBUTE_READONLY) {
        errno = EPERM;
        return false;
    }
    // Whoever has it open may be done before the new one is.
    return can_be_deleted(path) || errno == EBUSY;
}

bool replacing_is_guarded(G_GNUC_UNUSED const char *path) {
    return false;
}

void replacing_copy_permissions(G_GNUC_UNUSED FILE *stream, const char *path,
                                const char *old_path) {
    g_autofree wchar_t *name = win32_path(path);
    g_autofree wchar_t *old_name = win32_path(old_path);
    DWORD size = 0;
    GetFileSecurityW(old_name, DACL_SECURITY_INFORMATION, NULL, 0, &size);
    g_autofree void *security = g_malloc(size);
    if (size && GetFileSecurityW(old_name, DACL_SECURITY_INFORMATION, security, size, &size)) {
        SetFileSecurityW(name, DACL_SECURITY_INFORMATION, security);
    }
}

bool replacing_sync(FILE *stream) {
    return _commit(_fileno(stream)) == 0;
}

static bool move_once(const char *from, const char *to, DWORD flags) {
    g_autofree wchar_t *old_name = win32_path(from);
    g_autofree wchar_t *new_name = win32_path(to);
    if (MoveFileExW(old_name, new_name, flags) || win32_failed()) {
        return true;
    }
    // Windows says only "access denied" of a file that is open, however it was opened.
    if (errno == EACCES) {
        errno = can_be_deleted(to) || errno == EBUSY ? EBUSY : EACCES;
    }
    return false;
}

static bool move(const char *from, const char *to, DWORD flags) {
    bool moved = false;
    uint32_t tries = 0;
    do {
        moved = move_once(from, to, flags);
    } while (!moved && win32_may_free_soon(&tries));
    return moved;
}

bool replacing_rename(const char *from, const char *to) {
    return move(from, to, MOVEFILE_REPLACE_EXISTING);
}

bool replacing_rename_to_new(const char *from, const char *to) {
    return move(from, to, 0);
}

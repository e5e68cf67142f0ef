#include "os/disk.h"

#include "base/text.h"
#include "os/windows/win32.h"

#include <errno.h>
#include <io.h>

const bool DISK_IGNORES_CASE = true;

// Some cloud and network drives give every file the same number.
static uint64_t number_of(HANDLE file, const BY_HANDLE_FILE_INFORMATION *facts, const char *path) {
    uint64_t number = (uint64_t)facts->nFileIndexHigh << 32 | facts->nFileIndexLow;
    if (number == 0 || number == UINT64_MAX) {
        g_autofree char *final = win32_final_path(file);
        g_autofree char *whole = disk_absolute(final ? final : path);
        g_autofree char *folded = text_folded(whole);
        number = (uintptr_t)text_intern(folded);
    }
    return number;
}

static bool describe(HANDLE file, const char *path, DiskStatus *status) {
    BY_HANDLE_FILE_INFORMATION facts;
    FILE_BASIC_INFO times;
    if (GetFileType(file) != FILE_TYPE_DISK) {
        *status = (DiskStatus){.kind = DISK_DEVICE};
        return true;
    }
    if (!GetFileInformationByHandle(file, &facts) ||
        !GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times)) {
        return win32_failed();
    }
    const bool is_folder = facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    *status = (DiskStatus){.kind = is_folder ? DISK_FOLDER : DISK_FILE,
                           .size = (uint64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow,
                           .device = facts.dwVolumeSerialNumber,
                           .number = number_of(file, &facts, path),
                           .changed = (uint64_t)times.ChangeTime.QuadPart,
                           .modified = (uint64_t)times.LastWriteTime.QuadPart};
    return true;
}

bool disk_status(const char *path, DiskStatus *status) {
    HANDLE file = win32_open(path, FILE_READ_ATTRIBUTES, SHARE_ALL, OPEN_EXISTING, 0);
    const bool found = file && describe(file, path, status);
    g_clear_pointer(&file, CloseHandle);
    return found;
}

static HANDLE open_to_read(const char *path) {
    HANDLE file = NULL;
    uint32_t tries = 0;
    do {
        file = win32_open(path, GENERIC_READ, SHARE_ALL, OPEN_EXISTING, 0);
    } while (!file && win32_may_free_soon(&tries));
    return file;
}

bool disk_allows_reading(const char *path) {
    HANDLE file = open_to_read(path);
    return file && CloseHandle(file);
}

FILE *disk_open_to_read(const char *path) {
    return win32_stream(open_to_read(path), "rb");
}

// Explorer never shows those that are both hidden and the system's, such as the recycle bin.
static bool is_listed(const WIN32_FIND_DATAW *entry) {
    const DWORD protected = FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM;
    return (entry->dwFileAttributes & protected) != protected &&
           wcscmp(entry->cFileName, L".") != 0 && wcscmp(entry->cFileName, L"..") != 0;
}

char **disk_list(const char *path) {
    g_autofree char *all = g_build_path("/", path, "*", NULL);
    g_autofree wchar_t *pattern = win32_path(all);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(pattern, &entry);
    if (search == INVALID_HANDLE_VALUE) {
        // The root of an empty drive has not even a ".".
        const bool is_empty = GetLastError() == ERROR_FILE_NOT_FOUND;
        return is_empty || win32_failed() ? g_strv_builder_end(names) : NULL;
    }
    do {
        if (is_listed(&entry)) {
            g_autofree char *name = win32_path_text(entry.cFileName);
            g_strv_builder_add(names, name);
        }
    } while (FindNextFileW(search, &entry));
    const bool is_whole = GetLastError() == ERROR_NO_MORE_FILES || win32_failed();
    FindClose(search);
    return is_whole ? g_strv_builder_end(names) : NULL;
}

int disk_lock(const char *path) {
    HANDLE file = win32_open(path, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_DELETE, OPEN_ALWAYS, 0);
    return file ? _open_osfhandle((intptr_t)file, 0) : -1;
}

const char *disk_failure(void) {
    switch (errno) {
    case EBUSY: return "another program has it open; close it there, and try again";
    case EPERM: return "Permission denied, since it is read-only";
    case EILSEQ: return "Windows allows none of < > : \" | ? * in a name";
    default: return g_strerror(errno ? errno : EIO);
    }
}

char *disk_name(const char *path) {
    g_autofree wchar_t *name = win32_path(path);
    return g_utf16_to_utf8(name, -1, NULL, NULL, NULL);
}

char *disk_with_slashes(const char *path) {
    return g_strdelimit(g_strdup(path), "\\", '/');
}

char *disk_absolute(const char *path) {
    g_autofree wchar_t *name = win32_path(path[0] ? path : ".");
    char *whole = win32_path_text(name);
    const size_t length = strlen(whole);
    if (length > strlen("C:/") && whole[length - 1] == '/') {
        whole[length - 1] = '\0';
    }
    return whole;
}

char *disk_program(void) {
    enum { LONGEST_PATH = 32768 };
    g_autofree wchar_t *path = g_new0(wchar_t, LONGEST_PATH);
    GetModuleFileNameW(NULL, path, LONGEST_PATH);
    return win32_path_text(path);
}

char *disk_confine(const char *folder, const char *name) {
    g_autofree char *path = disk_with_slashes(name);
    if (!g_str_has_prefix(path, "//")) {
        return g_steal_pointer(&path);
    }
    g_autofree char *own = disk_absolute(folder);
    const size_t server = 2 + strcspn(path + 2, "/");
    const bool is_own = g_ascii_strncasecmp(own, path, server + 1) == 0;
    return g_strdup(is_own ? path : path + strspn(path, "/") - 1);
}

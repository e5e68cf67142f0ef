#include "os/folder_events.h"

#include "os/windows/win32.h"

// One wait takes no more. Further folders are left to the watch's poll.
struct FolderEvents {
    HANDLE handles[MAXIMUM_WAIT_OBJECTS]; // the event that wakes, and then the folders'
    DWORD count;
};

FolderEvents *folder_events_create(void) {
    const FolderEvents events = {.handles = {CreateEventW(NULL, TRUE, FALSE, NULL)}, .count = 1};
    return events.handles[0] ? g_memdup2(&events, sizeof events) : NULL;
}

void folder_events_destroy(FolderEvents *events) {
    folder_events_restart(events);
    CloseHandle(events->handles[0]);
    g_free(events);
}

void folder_events_restart(FolderEvents *events) {
    while (events->count > 1) {
        FindCloseChangeNotification(events->handles[--events->count]);
    }
}

bool folder_events_listen(FolderEvents *events, const char *folder) {
    const DWORD kinds = FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_DIR_NAME |
                        FILE_NOTIFY_CHANGE_SIZE | FILE_NOTIFY_CHANGE_LAST_WRITE;
    g_autofree wchar_t *name = win32_path(folder);
    const DWORD attributes = GetFileAttributesW(name);
    if (events->count == MAXIMUM_WAIT_OBJECTS || attributes == INVALID_FILE_ATTRIBUTES ||
        !(attributes & FILE_ATTRIBUTE_DIRECTORY)) {
        return false;
    }
    HANDLE handle = FindFirstChangeNotificationW(name, FALSE, kinds);
    if (handle != INVALID_HANDLE_VALUE) {
        events->handles[events->count++] = handle;
    }
    return handle != INVALID_HANDLE_VALUE;
}

void folder_events_wake(FolderEvents *events) {
    SetEvent(events->handles[0]);
}

bool folder_events_await_wake(FolderEvents *events, int64_t milliseconds) {
    return WaitForSingleObject(events->handles[0], (DWORD)milliseconds) == WAIT_OBJECT_0;
}

bool folder_events_await_any(FolderEvents *events, int64_t milliseconds) {
    return WaitForMultipleObjects(events->count, events->handles, FALSE, (DWORD)milliseconds) <
           events->count;
}

// Returns whether there were any. A folder that has been deleted is let go, since Windows keeps its
// name taken until then.
static bool take_events(FolderEvents *events) {
    bool had_any = false;
    for (DWORD i = events->count; i-- > 1;) {
        if (WaitForSingleObject(events->handles[i], 0) != WAIT_OBJECT_0) {
            continue;
        }
        had_any = true;
        if (!FindNextChangeNotification(events->handles[i])) {
            FindCloseChangeNotification(events->handles[i]);
            events->handles[i] = events->handles[--events->count];
        }
    }
    return had_any;
}

// Windows reports each write, and not the closing of the file, so a save is over when they stop.
void folder_events_clear(FolderEvents *events) {
    enum { QUIET_MS = 60, MOST_WAITS = 30 };
    ResetEvent(events->handles[0]);
    for (int waits = 0; take_events(events) && waits < MOST_WAITS; waits++) {
        Sleep(QUIET_MS);
    }
}

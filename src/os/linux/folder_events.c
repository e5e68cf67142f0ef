#include "os/folder_events.h"

#include <glib.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

struct FolderEvents {
    int wake;    // an eventfd
    int inotify; // -1 if the system has none to spare
};

FolderEvents *folder_events_create(void) {
    const FolderEvents events = {.wake = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC), .inotify = -1};
    return events.wake >= 0 ? g_memdup2(&events, sizeof events) : NULL;
}

static void stop_listening(const FolderEvents *events) {
    if (events->inotify >= 0) {
        close(events->inotify);
    }
}

void folder_events_destroy(FolderEvents *events) {
    close(events->wake);
    stop_listening(events);
    g_free(events);
}

void folder_events_restart(FolderEvents *events) {
    stop_listening(events);
    events->inotify = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
}

bool folder_events_listen(FolderEvents *events, const char *folder) {
    const uint32_t kinds = IN_ONLYDIR | IN_CLOSE_WRITE | IN_MOVE | IN_CREATE | IN_DELETE |
                           IN_ATTRIB | IN_MOVE_SELF | IN_DELETE_SELF;
    return inotify_add_watch(events->inotify, folder, kinds) >= 0;
}

void folder_events_wake(FolderEvents *events) {
    eventfd_write(events->wake, 1);
}

bool folder_events_await_wake(FolderEvents *events, int64_t milliseconds) {
    return poll(&(struct pollfd){.fd = events->wake, .events = POLLIN}, 1, (int)milliseconds) > 0;
}

bool folder_events_await_any(FolderEvents *events, int64_t milliseconds) {
    struct pollfd either[] = {{.fd = events->wake, .events = POLLIN},
                              {.fd = events->inotify, .events = POLLIN}};
    return poll(either, G_N_ELEMENTS(either), (int)milliseconds) > 0;
}

void folder_events_clear(FolderEvents *events) {
    eventfd_read(events->wake, &(eventfd_t){0});
    char unread[4096];
    while (read(events->inotify, unread, sizeof unread) > 0) {
    }
}

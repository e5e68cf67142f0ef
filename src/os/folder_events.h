// The system's word that something in a folder has changed, for watch.c. All but
// folder_events_wake are for one thread.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct FolderEvents FolderEvents;

// NULL if the system has none to spare.
FolderEvents *folder_events_create(void);
void folder_events_destroy(FolderEvents *events);

// Forgets every folder.
void folder_events_restart(FolderEvents *events);
// False if it is not a folder, or cannot be listened to.
bool folder_events_listen(FolderEvents *events, const char *folder);

// Ends the waits below, until the next folder_events_clear.
void folder_events_wake(FolderEvents *events);
// Both return false if the time ran out.
bool folder_events_await_wake(FolderEvents *events, int64_t milliseconds);
bool folder_events_await_any(FolderEvents *events, int64_t milliseconds);
void folder_events_clear(FolderEvents *events);

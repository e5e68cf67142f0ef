// What each system does its own way with files, for the rest of os/. A failure leaves its cause in
// errno.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// Whether two names that differ only in letter case are one.
extern const bool DISK_IGNORES_CASE;

typedef enum DiskKind { DISK_FILE, DISK_FOLDER, DISK_DEVICE } DiskKind;

typedef struct DiskStatus {
    DiskKind kind;
    uint64_t size;
    uint64_t device, number;    // together, the same under every name
    uint64_t changed, modified; // times, in the system's own unit
} DiskStatus;

// Of what the path leads to, through any links.
bool disk_status(const char *path, DiskStatus *status);

// Whether the user may read what is there.
bool disk_allows_reading(const char *path);

// Others may replace or delete the file meanwhile.
FILE *disk_open_to_read(const char *path);

// The names in a folder, in no order, with no "." or "..". NULL unless it can be both listed and
// entered. Free it with g_strfreev.
char **disk_list(const char *path);

// An exclusive hold on a file, which is made if need be; -1 while another process has it. It lasts
// until the descriptor is closed.
int disk_lock(const char *path);

// Words for errno.
const char *disk_failure(void);

// Free what the rest return with g_free.

// The form of a path that GLib's functions need, if it is to work at any length.
char *disk_name(const char *path);
// A path from the system, the user or a file, with slashes where the system takes either kind.
char *disk_with_slashes(const char *path);
// From the root, with no "." or "..", and with links left as they are.
char *disk_absolute(const char *path);
// The path of the running program.
char *disk_program(void);
// Where `name`, written in a file in `folder`, may lead. Windows would log in to any server that
// such a name gives, so there a file may name only the server that it lies on.
char *disk_confine(const char *folder, const char *name);

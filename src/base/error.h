// How failures, warnings and progress travel up to cli/, the only layer that prints.
#pragma once

#include <glib.h>
#include <stdbool.h>

// One line: the file, the cause and, where there is one, the cure.
typedef struct Error {
    char text[2048];
} Error;

void error_set(Error *error, const char *format, ...) G_GNUC_PRINTF(2, 3);
// Puts "place: " before the text already there.
void error_prefix(Error *error, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Both are false, for `return FAIL(error, "...");`.
#define FAIL(...) (error_set(__VA_ARGS__), false)
#define FAIL_IN(...) (error_prefix(__VA_ARGS__), false)

// Callbacks may run on any thread. A NULL listener, or a NULL callback, hears nothing.
typedef struct Listener {
    void (*warn)(void *context, const char *text);
    void (*note)(void *context, const char *text); // of a choice that was made for the user
    void (*progress)(void *context, const char *task, double fraction);
    void *context;
} Listener;

void listener_warn(const Listener *listener, const char *format, ...) G_GNUC_PRINTF(2, 3);
void listener_note(const Listener *listener, const char *text);
// A fraction of 1 ends the task.
void listener_progress(const Listener *listener, const char *task, double fraction);

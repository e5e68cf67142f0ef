#include "base/error.h"

#include <errno.h>

void error_set(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_strlcpy(error->text, text, sizeof error->text);
}

void error_prefix(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *place = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    error_set(error, "%s: %s", place, error->text);
}

void listener_warn(const Listener *listener, const char *format, ...) {
    if (!listener || !listener->warn) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    listener->warn(listener->context, text);
}

void listener_note(const Listener *listener, const char *text) {
    if (listener && listener->note) {
        listener->note(listener->context, text);
    }
}

void listener_progress(const Listener *listener, const char *task, double fraction) {
    if (listener && listener->progress) {
        // A writer may report progress between a failed write and the check that names its cause.
        const int cause = errno;
        listener->progress(listener->context, task, fraction);
        errno = cause;
    }
}

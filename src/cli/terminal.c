#include "cli/terminal.h"

#include "base/text.h"
#include "os/process.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

static GMutex mutex;
static int64_t task_start, bar_drawn; // microseconds; 0 for none

static void erase_bar(void) {
    if (bar_drawn) {
        fputs("\r\033[K", stderr);
        bar_drawn = 0;
    }
}

static void print_line(const char *kind, const char *text) {
    g_autofree char *printable = text_printable(text);
    g_mutex_lock(&mutex);
    erase_bar();
    fprintf(stderr, "mipwalk: %s%s\n", kind, printable);
    fflush(stderr);
    g_mutex_unlock(&mutex);
}

ExitStatus report_error(const Error *error) {
    return report_failure("%s", error->text);
}

ExitStatus report_failure(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    print_line("", text);
    g_autofree char *printable = text_printable(text);
    process_show_unread_error(printable);
    return STATUS_ERROR;
}

void report_complaint(const char *text) {
    print_line("", text);
}

static void warn(G_GNUC_UNUSED void *context, const char *text) {
    print_line("warning: ", text);
}

static void note(G_GNUC_UNUSED void *context, const char *text) {
    print_line("", text);
}

static void show_progress(G_GNUC_UNUSED void *context, const char *task, double fraction) {
    enum { QUIET_START = 200000, REDRAW_AFTER = 50000 };
    static const char bar[] = "##############################";
    if (!process_errors_go_to_terminal()) {
        return;
    }
    const int64_t now = g_get_monotonic_time();
    g_mutex_lock(&mutex);
    if (fraction >= 1) {
        erase_bar();
        task_start = 0;
    } else if (!task_start) {
        task_start = now;
    } else if (now - task_start > QUIET_START && now - bar_drawn > REDRAW_AFTER) {
        const int width = sizeof bar - 1;
        fprintf(stderr, "\r%s [%-*.*s] %3.0f%%\033[K", task, width, (int)(fraction * width), bar,
                fraction * 100);
        bar_drawn = now;
    }
    fflush(stderr);
    g_mutex_unlock(&mutex);
}

const Listener TERMINAL = {.warn = warn, .note = note, .progress = show_progress};

void terminal_exit(ExitStatus status) {
    errno = EIO; // for a write that failed earlier, whose own cause is gone
    if (fflush(stdout) != 0 || ferror(stdout)) {
        const int cause = errno;
        process_end_if_unread();
        status = report_failure("cannot write to standard output: %s", g_strerror(cause));
    }
    exit((int)status);
}

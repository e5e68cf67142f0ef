#include "os/process.h"

#include "os/atomic_file.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

static void (*callers_sigpipe)(int);

// A new descriptor gets the lowest free number, so a closed 2 would go to the display's socket.
static void fill_closed_streams(void) {
    for (int number = STDIN_FILENO; number <= STDERR_FILENO; number++) {
        if (fcntl(number, F_GETFD) < 0) {
            // Read-only, so that a result that nobody can receive is still an error.
            open("/dev/null", O_RDONLY);
        }
    }
}

static void clean_up_and_die(int number) {
    atomic_file_discard_all(); // NOLINT(bugprone-signal-handler): it only calls unlink
    signal(number, SIG_DFL);
    raise(number);
}

void process_prepare(void) {
    fill_closed_streams();
    static const int fatal_signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < G_N_ELEMENTS(fatal_signals); i++) {
        // A signal that the caller ignores (nohup) stays ignored.
        if (signal(fatal_signals[i], clean_up_and_die) == SIG_IGN) {
            signal(fatal_signals[i], SIG_IGN);
        }
    }
    // A write past `ulimit -f` then fails as one to a full disk does.
    signal(SIGXFSZ, SIG_IGN);
    // A warning that nobody reads must not cost a bake or unsaved strokes.
    callers_sigpipe = signal(SIGPIPE, SIG_IGN);
}

void process_end_if_unread(void) {
    struct pollfd output = {.fd = STDOUT_FILENO};
    if (poll(&output, 1, 0) > 0 && (output.revents & (POLLERR | POLLHUP))) {
        signal(SIGPIPE, callers_sigpipe);
        raise(SIGPIPE);
    }
}

bool process_errors_go_to_terminal(void) {
    return isatty(STDERR_FILENO);
}

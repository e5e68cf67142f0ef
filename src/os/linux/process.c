#include "os/process.h"

#include "os/atomic_file.h"
#include "os/thread.h"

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

static void *await_end(void *fatal_signals) {
    int number = 0;
    sigwait(fatal_signals, &number);
    atomic_file_abandon_all();
    pthread_sigmask(SIG_UNBLOCK, fatal_signals, NULL);
    raise(number);
    return NULL;
}

// A thread takes them, since a handler could not wait for a file that is just being made. Every
// later thread inherits the mask.
static void catch_fatal_signals(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    static sigset_t fatal_signals;
    sigemptyset(&fatal_signals);
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        struct sigaction callers;
        // A signal that the caller ignores (nohup) stays ignored.
        if (sigaction(numbers[i], NULL, &callers) == 0 && callers.sa_handler != SIG_IGN) {
            sigaddset(&fatal_signals, numbers[i]);
        }
    }
    pthread_sigmask(SIG_BLOCK, &fatal_signals, NULL);
    if (!thread_start("signals", await_end, &fatal_signals)) {
        pthread_sigmask(SIG_UNBLOCK, &fatal_signals, NULL);
    }
}

char **process_prepare(char **arguments) {
    fill_closed_streams();
    catch_fatal_signals();
    // A write past `ulimit -f` then fails as one to a full disk does.
    signal(SIGXFSZ, SIG_IGN);
    // A warning that nobody reads must not cost a bake or unsaved strokes.
    callers_sigpipe = signal(SIGPIPE, SIG_IGN);
    return arguments;
}

void process_leave_own_console(void) {
}

void process_show_unread_error(G_GNUC_UNUSED const char *text) {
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

#include "cli/command.h"
#include "cli/report.h"
#include "os/atomic_file.h"

#include <errno.h>
#include <signal.h>

const Command *const COMMANDS[] = {
    &command_view,    &command_info, &command_convert, &command_check,
    &command_measure, &command_bake, &command_doctor,  NULL};

static void clean_up_and_die(int number) {
    atomic_file_discard_all(); // NOLINT(bugprone-signal-handler): it only calls unlink
    signal(number, SIG_DFL);
    raise(number);
}

static ExitStatus run(int argc, char **argv) {
    for (const Command *const *command = COMMANDS; *command && argc > 1; command++) {
        if (g_strcmp0(argv[1], (*command)->name) == 0) {
            return (*command)->run(argc - 1, argv + 1);
        }
    }
    return command_view.run(argc, argv);
}

int main(int argc, char **argv) {
    static const int fatal_signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < G_N_ELEMENTS(fatal_signals); i++) {
        // A signal that the caller ignores (nohup) stays ignored.
        if (signal(fatal_signals[i], clean_up_and_die) == SIG_IGN) {
            signal(fatal_signals[i], SIG_IGN);
        }
    }
    // A write past `ulimit -f` then fails as one to a full disk does.
    signal(SIGXFSZ, SIG_IGN);

    const ExitStatus status = run(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        return (int)report_failure("cannot write to standard output: %s", g_strerror(errno));
    }
    return (int)status;
}

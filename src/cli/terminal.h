// Errors, warnings and progress, on standard error; and the status that a command ends with.
#pragma once

#include "base/error.h"

typedef enum ExitStatus { STATUS_OK = 0, STATUS_FINDINGS = 1, STATUS_ERROR = 2 } ExitStatus;

// Both print one line and return STATUS_ERROR.
ExitStatus report_error(const Error *error);
ExitStatus report_failure(const char *format, ...) G_GNUC_PRINTF(1, 2);

// The same, for an error that the work goes on past.
void report_complaint(const char *text);

// Prints warnings, and a progress bar for long work when standard error is a terminal.
extern const Listener TERMINAL;

// Exits with `status`, or with STATUS_ERROR if standard output did not take all that was printed.
_Noreturn void terminal_exit(ExitStatus status);

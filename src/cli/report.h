// Everything that goes to the terminal: errors, warnings and progress to standard error, results
// to standard output.
#pragma once

#include "cli/command.h"

#include <cJSON.h>

// Both print one line and return STATUS_ERROR.
ExitStatus report_error(const Error *error);
ExitStatus report_failure(const char *format, ...) G_GNUC_PRINTF(1, 2);

// Prints warnings, and a progress bar for long work when standard error is a terminal.
extern const Listener TERMINAL;

// Prints `json` as valid UTF-8, whatever bytes its strings hold, and deletes it.
void report_json(cJSON *json);
// Adds a number rounded to `decimals` places, so that a float doesn't print as 0.100000001.
void json_add_rounded(cJSON *object, const char *key, double value, int decimals);

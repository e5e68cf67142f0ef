// What a command's file needs: its options, the terminal, and results as JSON on standard output.
#pragma once

#include "cli/command.h"

#include <cJSON.h>

// Prints `json` as valid UTF-8, whatever bytes its strings hold, and deletes it.
void report_json(cJSON *json);
// Adds a number rounded to `decimals` places, so that a float doesn't print as 0.100000001.
void json_add_rounded(cJSON *object, const char *key, double value, int decimals);
// NULL becomes null.
void json_add_text(cJSON *object, const char *key, const char *text);

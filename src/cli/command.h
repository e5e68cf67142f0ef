// What a command is: its help, its options and the function that runs it.
#pragma once

#include "cli/terminal.h"

#include <stddef.h>

typedef struct Option {
    const char *name;     // without the dashes; NULL for a heading
    const char *argument; // its placeholder in --help ("N", "box|kaiser"); NULL for a flag
    const char *help;
    // `value` is NULL for a flag. The parser puts the option's name before an error.
    bool (*apply)(void *settings, const struct Option *option, const char *value, Error *error);
    size_t offset;    // of the field in the settings, for appliers that serve several options
    const void *data; // anything else that such an applier needs
} Option;

// A row that titles the options after it in --help. Every table starts with one.
#define OPTION_HEADING(text)                                                                       \
    { .help = (text) }

typedef struct Command {
    const char *name;    // NULL for the view, which runs when no command is named
    const char *usage;   // what follows the name: "IN OUT [options]"
    const char *summary; // one line
    const char *details; // more lines for its own --help, or NULL
    ExitStatus (*run)(int argc, char **argv);
} Command;

// Runs the command that argv[1] names, or else the first of the NULL-terminated `commands`.
ExitStatus command_run(const Command *const *commands, int argc, char **argv);

typedef struct Arguments {
    char **files; // these last as long as the process
    size_t file_count;
} Arguments;

// Applies GNU-style options, before or after the files, to `settings`. `options` ends with a row
// of zeros. Adds the options that every command has. Exits after help, the version or an error.
Arguments command_parse(const Command *command, const Option *options, void *settings, int argc,
                        char **argv);

// Appliers for a `bool` set by a flag, a `bool` set by on|off, and a `const char *`.
bool option_flag(void *settings, const Option *option, const char *value, Error *error);
bool option_switch(void *settings, const Option *option, const char *value, Error *error);
bool option_text(void *settings, const Option *option, const char *value, Error *error);
// For an enum; `data` is the NULL-terminated names of its values.
bool option_choice(void *settings, const Option *option, const char *value, Error *error);
// The same, for an enum whose first value stands for no choice and has no name.
bool option_optional_choice(void *settings, const Option *option, const char *value, Error *error);
// For a `uint32_t`; `data` is `(const uint32_t[]){least, most}`.
bool option_count(void *settings, const Option *option, const char *value, Error *error);
// For a `double`; `data` is `(const double[]){least, most}`.
bool option_number(void *settings, const Option *option, const char *value, Error *error);

#include "cli/command.h"

#include "base/limits.h"
#include "base/text.h"
#include "os/wildcards.h"
#include "platform/choose.h"

#include <getopt.h>
#include <stdio.h>
#include <string.h>

static const Command *const *all_commands; // for --help

ExitStatus command_run(const Command *const *commands, int argc, char **argv) {
    g_assert(commands[0]);
    all_commands = commands;
    for (const Command *const *command = commands; *command && argc > 1; command++) {
        if (g_strcmp0(argv[1], (*command)->name) == 0) {
            return (*command)->run(argc - 1, argv + 1);
        }
    }
    return commands[0]->run(argc, argv);
}

static void *field(void *settings, const Option *option) {
    return (char *)settings + option->offset;
}

bool option_flag(void *settings, const Option *option, G_GNUC_UNUSED const char *value,
                 G_GNUC_UNUSED Error *error) {
    *(bool *)field(settings, option) = true;
    return true;
}

bool option_switch(void *settings, const Option *option, const char *value, Error *error) {
    return text_to_switch(value, field(settings, option), error);
}

bool option_text(void *settings, const Option *option, const char *value,
                 G_GNUC_UNUSED Error *error) {
    *(const char **)field(settings, option) = value;
    return true;
}

bool option_choice(void *settings, const Option *option, const char *value, Error *error) {
    return text_to_choice(value, option->data, field(settings, option), error);
}

bool option_optional_choice(void *settings, const Option *option, const char *value, Error *error) {
    const bool ok = option_choice(settings, option, value, error);
    *(int32_t *)field(settings, option) += ok;
    return ok;
}

bool option_count(void *settings, const Option *option, const char *value, Error *error) {
    const uint32_t *range = option->data;
    return text_to_count(value, range[0], range[1], field(settings, option), error);
}

bool option_number(void *settings, const Option *option, const char *value, Error *error) {
    const double *range = option->data;
    return text_to_number(value, range[0], range[1], field(settings, option), error);
}

static bool set_budget(G_GNUC_UNUSED void *settings, G_GNUC_UNUSED const Option *option,
                       const char *value, Error *error) {
    uint32_t mebibytes = 0;
    if (!text_to_count(value, 1, 1U << 20, &mebibytes, error)) {
        return false;
    }
    limits_set_budget((uint64_t)mebibytes << 20);
    return true;
}

static bool set_software(G_GNUC_UNUSED void *settings, G_GNUC_UNUSED const Option *option,
                         G_GNUC_UNUSED const char *value, Error *error) {
    return choose_software(error);
}

static bool set_gpu(G_GNUC_UNUSED void *settings, G_GNUC_UNUSED const Option *option,
                    const char *value, Error *error) {
    return choose_gpu(value, error);
}

static const Option COMMON_OPTIONS[] = {
    OPTION_HEADING("In every command"),
    {"max-memory", "MIB", "the most that one file or decoded image may take (4096)",
     .apply = set_budget},
    {"software", NULL, "draw with Mesa's software renderer, whatever else is installed",
     .apply = set_software},
    {"gpu", "N|NAME", "draw with that GPU; mipwalk doctor lists them", .apply = set_gpu},
    {"version", .help = "print the version"},
    {"help", .help = "print this help"},
    {0},
};

static void print_rows(const Option *rows) {
    enum { COLUMN = 28 };
    for (const Option *row = rows; row->help; row++) {
        if (!row->name) {
            printf("\n%s:\n", row->help);
            continue;
        }
        const char *argument = row->argument;
        int width = printf("  --%s%s%s", row->name, argument ? " " : "", argument ? argument : "");
        if (width + 2 > COLUMN) {
            putchar('\n');
            width = 0;
        }
        printf("%*s%s\n", COLUMN - width, "", row->help);
    }
}

static void print_help(const Command *command, const Option *options) {
    printf("Usage: mipwalk %s%s%s\n%s\n", command->name ? command->name : "",
           command->name ? " " : "", command->usage, command->summary);
    if (command->details) {
        printf("\n%s\n", command->details);
    }
    if (!command->name) {
        printf("\nCommands (each has its own --help):\n");
        for (const Command *const *other = all_commands; *other; other++) {
            if ((*other)->name) {
                printf("  %-9s %s\n", (*other)->name, (*other)->summary);
            }
        }
    }
    print_rows(options);
    print_rows(COMMON_OPTIONS);
}

static void append_without_headings(GArray *table, const Option *rows) {
    for (const Option *row = rows; row->help; row++) {
        if (row->name) {
            g_array_append_vals(table, row, 1);
        }
    }
}

// getopt_long returns this plus the option's index.
enum { FIRST_OPTION = 256 };

static bool reject(int result, const Option *options, size_t count, const char *word,
                   Error *error) {
    if (optopt >= FIRST_OPTION) {
        const Option *option = &options[optopt - FIRST_OPTION];
        return result == ':' ? FAIL(error, "--%s needs a value: %s", option->name, option->argument)
                             : FAIL(error, "--%s takes no value", option->name);
    }
    if (optopt != 0) {
        return FAIL(error, "unknown option -%c; options start with two dashes (see --help)",
                    optopt);
    }
    g_autofree const char **names = g_new0(const char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        names[i] = options[i].name;
    }
    g_autofree char *name = g_strndup(word + 2, strcspn(word + 2, "="));
    g_autofree char *advice = text_suggest(name, names, "--", "");
    return FAIL(error, "unknown option --%s; %s", name, advice);
}

Arguments command_parse(const Command *command, const Option *options, void *settings, int argc,
                        char **argv) {
    g_autoptr(GArray) table = g_array_new(FALSE, FALSE, sizeof(Option));
    append_without_headings(table, options);
    append_without_headings(table, COMMON_OPTIONS);
    const Option *all = &g_array_index(table, Option, 0);
    g_autofree struct option *long_options = g_new0(struct option, table->len + 1);
    for (uint32_t i = 0; i < table->len; i++) {
        long_options[i] =
            (struct option){.name = all[i].name,
                            .has_arg = all[i].argument ? required_argument : no_argument,
                            .val = FIRST_OPTION + (int)i};
    }

    Error error;
    for (int result; (result = getopt_long(argc, argv, ":h", long_options, NULL)) != -1;) {
        if (result == '?' || result == ':') {
            reject(result, all, table->len, argv[optind - 1], &error);
            terminal_exit(report_error(&error));
        }
        const Option *option = &all[result == 'h' ? (int)table->len - 1 : result - FIRST_OPTION];
        if (strcmp(option->name, "help") == 0) {
            print_help(command, options);
            terminal_exit(STATUS_OK);
        }
        if (strcmp(option->name, "version") == 0) {
            printf("mipwalk %s\n", MIPWALK_VERSION);
            terminal_exit(STATUS_OK);
        }
        if (!option->apply(settings, option, optarg, &error)) {
            error_prefix(&error, "--%s", option->name);
            terminal_exit(report_error(&error));
        }
    }
    static GPtrArray *files; // lasts, as argv does
    files = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (int i = optind; i < argc; i++) {
        if (!wildcards_expand(argv[i], files, &error)) {
            terminal_exit(report_error(&error));
        }
    }
    return (Arguments){.files = (char **)files->pdata, .file_count = files->len};
}

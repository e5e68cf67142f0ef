// mipwalk check: finds faults in textures.
#include "base/text.h"
#include "check/project/glob.h"
#include "cli/check_json.h"
#include "cli/check_sarif.h"
#include "cli/check_text.h"

typedef struct CheckSettings {
    CheckPlan plan;
    bool json, sarif, verbose, tiles;
} CheckSettings;

static Policy *options_of(void *settings) {
    return &((CheckSettings *)settings)->plan.options;
}

static bool ignore_rule(void *settings, G_GNUC_UNUSED const Option *option, const char *value,
                        Error *error) {
    int32_t rule;
    if (!text_to_choice(value, rule_names(), &rule, error)) {
        return false;
    }
    options_of(settings)->levels[rule] = LEVEL_OFF;
    return true;
}

static bool set_cutoff(void *settings, G_GNUC_UNUSED const Option *option, const char *value,
                       Error *error) {
    double cutoff;
    if (!text_to_number(value, 0, 1, &cutoff, error)) {
        return false;
    }
    options_of(settings)->alpha_cutoff = (float)cutoff;
    options_of(settings)->has_cutoff = true;
    return true;
}

static bool set_atlas(void *settings, G_GNUC_UNUSED const Option *option, const char *value,
                      Error *error) {
    return atlas_cell_parse(value, &options_of(settings)->atlas_cell, error);
}

static bool exclude(void *settings, G_GNUC_UNUSED const Option *option, const char *value,
                    Error *error) {
    return globs_add(((CheckSettings *)settings)->plan.excluded, value, ANCHOR_NOWHERE, error);
}

#define AT(field) .offset = offsetof(CheckSettings, field)

static const Option OPTIONS[] = {
    OPTION_HEADING("Choose the files and rules"),
    {"models", NULL, "also check the models in folders", option_flag, AT(plan.with_models)},
    {"exclude", "GLOB", "leave out such files and folders; may be given again", .apply = exclude},
    {"ignore", "RULE", "switch a rule or a note off; may be given again", .apply = ignore_rule},
    {"config", "FILE", "roles, rules and budgets (the nearest " CONFIG_NAME ")", option_text,
     AT(plan.config)},

    OPTION_HEADING("Say how the textures are used"),
    {"usage", "color|data|normal", "what the textures hold (as their uses, names and content say)",
     option_optional_choice, AT(plan.options.usage), USAGE_NAMES},
    {"green", "up|down", "where your engine wants the green of normal maps (up)",
     option_optional_choice, AT(plan.options.green), WANTED_GREEN_NAMES},
    {"tiling-texture", NULL, "the textures should repeat: look for seams too", option_flag,
     AT(tiles)},
    {"alpha-cutoff", "N", "the alpha test, where no material gives one (0.5)", .apply = set_cutoff},
    {"atlas", "WxH", "the textures are atlases with cells of that size", .apply = set_atlas},

    OPTION_HEADING("Fail only on new findings"),
    {"write-baseline", "FILE", "accept today's findings, and list them there", option_text,
     AT(plan.new_baseline)},
    {"baseline", "FILE", "fail only on findings that are not in it", option_text,
     AT(plan.baseline)},

    OPTION_HEADING("Choose the report"),
    {"verbose", NULL, "list every note, and each file's role", option_flag, AT(verbose)},
    {"json", NULL, "print the findings as JSON", option_flag, AT(json)},
    {"sarif", NULL, "print them as SARIF 2.1.0, for code review tools", option_flag, AT(sarif)},
    {0},
};

static ExitStatus report_outcome(const CheckSettings *settings, const CheckOutcome *outcome) {
    const Roster *roster = &outcome->roster;
    for (uint32_t i = 0; i < roster->problems->len; i++) {
        report_complaint(roster->problems->pdata[i]);
    }
    for (uint32_t i = 0; i < roster->entries->len; i++) {
        if (roster_at(roster, i)->failure) {
            report_complaint(roster_at(roster, i)->failure);
        }
    }
    if (settings->sarif) {
        report_json(check_as_sarif(&settings->plan, outcome));
    } else if (settings->json) {
        report_json(check_as_json(outcome));
    } else {
        check_print_text(&settings->plan, outcome, settings->verbose);
    }
    return outcome->failed > 0                 ? STATUS_ERROR
           : outcome->counts[STANDING_FINDING] ? STATUS_FINDINGS
                                               : STATUS_OK;
}

// Free it with g_free.
static char *list_rules(void) {
    GString *text =
        g_string_new("Takes images, models and scene files. Exits with 1 if it finds a fault.");
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        const RuleInfo *info = rule_info(rule);
        if (rule == 0 || (info->harm == 0 && rule_info(rule - 1)->harm > 0)) {
            g_string_append(text,
                            info->harm ? "\n\nFindings:" : "\n\nNotes, which never fail a run:");
        }
        g_string_append_printf(text, "\n  %-17s %s", info->name, info->summary);
    }
    return g_string_free(text, FALSE);
}

extern const Command command_check;

static ExitStatus run(int argc, char **argv) {
    g_autoptr(GPtrArray) excluded = globs_create();
    CheckSettings settings = {.plan.excluded = excluded};
    g_autofree char *details = list_rules();
    Command command = command_check;
    command.details = details;
    const Arguments arguments = command_parse(&command, OPTIONS, &settings, argc, argv);
    if (arguments.file_count == 0) {
        return report_failure("check needs a file or a folder; see mipwalk check --help");
    }
    if (settings.json && settings.sarif) {
        return report_failure("--json and --sarif both say what to print; give one of them");
    }
    settings.plan.arguments = (const char *const *)arguments.files;
    settings.plan.argument_count = arguments.file_count;
    settings.plan.options.tiles = settings.tiles ? STANCE_YES : STANCE_NONE;
    CheckOutcome outcome;
    Error error;
    const ExitStatus status = check_run(&settings.plan, &TERMINAL, &outcome, &error)
                                  ? report_outcome(&settings, &outcome)
                                  : report_error(&error);
    roster_clear(&outcome.roster);
    return status;
}

const Command command_check = {
    .name = "check",
    .usage = "FILE... [options]",
    .summary = "Find faults in textures, in folders of them, or in models",
    .run = run,
};

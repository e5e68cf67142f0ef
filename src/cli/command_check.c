// mipwalk check: finds faults in textures.
#include "base/text.h"
#include "cli/report.h"
#include "jobs/check_files.h"
#include "prepare/meaning.h"

#include <stdio.h>

typedef struct CheckSettings {
    CheckOptions options;
    bool json;
} CheckSettings;

static bool ignore_rule(void *settings, G_GNUC_UNUSED const Option *option, const char *value,
                        Error *error) {
    int32_t rule;
    if (!text_to_choice(value, RULE_NAMES, &rule, error)) {
        return false;
    }
    ((CheckSettings *)settings)->options.ignored[rule] = true;
    return true;
}

static bool set_cutoff(void *settings, G_GNUC_UNUSED const Option *option, const char *value,
                       Error *error) {
    double cutoff;
    if (!text_to_number(value, 0, 1, &cutoff, error)) {
        return false;
    }
    ((CheckSettings *)settings)->options.alpha_cutoff = (float)cutoff;
    return true;
}

static const Option OPTIONS[] = {
    {"json", NULL, "print the findings as JSON", option_flag, offsetof(CheckSettings, json), NULL},
    {"tiling-texture", NULL, "the textures should repeat: look for seams too", option_flag,
     offsetof(CheckSettings, options.tiling), NULL},
    {"ignore", "RULE", "switch a rule off; may be given again", ignore_rule, 0, NULL},
    {"alpha-cutoff", "N", "the alpha test that coverage-loss assumes (0.5)", set_cutoff, 0, NULL},
    {"usage", "color|data|normal", "what the textures hold (as their files and content suggest)",
     option_choice, offsetof(CheckSettings, options.usage), USAGE_NAMES},
    {0},
};

static void print_findings(const char *path, const GArray *findings) {
    g_autofree char *name = text_printable(path);
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = &g_array_index(findings, Finding, i);
        printf("%s: %s: %s\n", name, RULE_NAMES[finding->rule], finding->message);
        if (finding->command) {
            g_autofree char *command = text_printable(finding->command);
            printf("    %s\n", command);
        }
    }
}

static cJSON *findings_as_json(const char *path, const GArray *findings) {
    cJSON *file = cJSON_CreateObject();
    cJSON_AddStringToObject(file, "file", path);
    cJSON *list = cJSON_AddArrayToObject(file, "findings");
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = &g_array_index(findings, Finding, i);
        cJSON *object = cJSON_CreateObject();
        cJSON_AddItemToArray(list, object);
        cJSON_AddStringToObject(object, "rule", RULE_NAMES[finding->rule]);
        cJSON_AddStringToObject(object, "message", finding->message);
        if (finding->command) {
            cJSON_AddStringToObject(object, "command", finding->command);
        }
        for (const Figure *figure = finding->figures; figure->name; figure++) {
            json_add_rounded(object, figure->name, figure->value, 3);
        }
    }
    return file;
}

static ExitStatus report_results(const GArray *results, bool as_json) {
    cJSON *json = as_json ? cJSON_CreateArray() : NULL;
    guint checked = 0;
    guint found = 0;
    for (guint i = 0; i < results->len; i++) {
        const CheckResult *result = &g_array_index(results, CheckResult, i);
        const GArray *findings = result->findings;
        if (!findings) {
            report_failure("%s", result->failure);
            continue;
        }
        checked++;
        found += findings->len;
        if (as_json) {
            cJSON_AddItemToArray(json, findings_as_json(result->path, findings));
        } else {
            print_findings(result->path, findings);
        }
    }
    if (as_json) {
        report_json(json);
    } else if (checked > 0) {
        printf("%u finding%s in %u file%s\n", found, found == 1 ? "" : "s", checked,
               checked == 1 ? "" : "s");
    }
    if (checked < results->len) {
        return STATUS_ERROR;
    }
    return found > 0 ? STATUS_FINDINGS : STATUS_OK;
}

extern const Command command_check;

static ExitStatus run(int argc, char **argv) {
    CheckSettings settings = {.options = {.alpha_cutoff = 0.5F, .usage = USAGE_UNSTATED}};
    const Arguments arguments = command_parse(&command_check, OPTIONS, &settings, argc, argv);
    if (arguments.file_count == 0) {
        return report_failure("check needs a file or a folder; see mipwalk check --help");
    }
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    const bool listed_all = arguments_list_paths(&arguments, paths);
    g_autoptr(GArray) results = check_files(paths, &settings.options, &TERMINAL);
    const ExitStatus outcome = report_results(results, settings.json);
    return listed_all ? outcome : STATUS_ERROR;
}

const Command command_check = {
    .name = "check",
    .usage = "FILE... [options]",
    .summary = "Find faults in textures, or in folders of them",
    .details = "Exits with 1 if it finds any. The rules:\n"
               "  seam           opposite edges don't meet (with --tiling-texture)\n"
               "  alpha-fringe   the colour under alpha 0 would show as a halo\n"
               "  coverage-loss  a cut-out thins out in its mips\n"
               "  normal-length  a normal map's vectors are not of unit length\n"
               "  normal-green   a normal map is likely green-down (DirectX)\n"
               "  unused-alpha   the alpha channel holds nothing\n"
               "  mip-mismatch   the file's mips are not its first level scaled down\n"
               "  block-size     a side is not a multiple of 4",
    .run = run,
};

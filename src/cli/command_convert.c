#include "base/text.h"
#include "cli/convert_options.h"
#include "jobs/batch/batch.h"
#include "os/file.h"

#include <stdio.h>

typedef struct BatchSettings {
    ConvertSettings shared;
    const char *folder, *type;
} BatchSettings;

static const Option OPTIONS[] = {
    OPTION_HEADING("Ship a folder"),
    {"to", "FOLDER", "convert many files and folders into this one", option_text,
     .offset = offsetof(BatchSettings, folder)},
    {"type", "dds|ktx2|png|tga|jpg|webp|exr", "the kind of those files (the preset's: dds or ktx2)",
     option_text, .offset = offsetof(BatchSettings, type)},
    {0},
};

static void print_change(const char *what, uint64_t before, uint64_t after) {
    g_autofree char *old = size_text(before);
    g_autofree char *new = size_text(after);
    printf("%-11s %s before, %s after (%.0f%%)\n", what, old, new,
           100 * (double)after / (double)before);
}

static void print_totals(const BatchTotals *totals) {
    printf("%u converted, %u up to date, %u failed\n", totals->converted, totals->current,
           totals->failed);
    if (totals->converted + totals->current > 0) {
        print_change("Files:", totals->file_bytes_before, totals->file_bytes_after);
        print_change("GPU memory:", totals->sums.gpu_bytes_before, totals->sums.gpu_bytes_after);
    }
}

static cJSON *totals_json(const BatchTotals *totals) {
    cJSON *json = convert_times_json(&totals->sums);
    cJSON_AddNumberToObject(json, "converted", totals->converted);
    cJSON_AddNumberToObject(json, "up_to_date", totals->current);
    cJSON_AddNumberToObject(json, "failed", totals->failed);
    cJSON_AddNumberToObject(json, "file_bytes_before", (double)totals->file_bytes_before);
    cJSON_AddNumberToObject(json, "file_bytes_after", (double)totals->file_bytes_after);
    cJSON_AddNumberToObject(json, "gpu_bytes_before", (double)totals->sums.gpu_bytes_before);
    cJSON_AddNumberToObject(json, "gpu_bytes_after", (double)totals->sums.gpu_bytes_after);
    return json;
}

static ExitStatus run_batch(const BatchSettings *settings, Arguments arguments) {
    static const char *const PRESET_TYPES[] = {[PRESET_DESKTOP] = "dds", [PRESET_MOBILE] = "ktx2"};
    const char *type =
        settings->type ? settings->type : PRESET_TYPES[settings->shared.recipe.preset];
    if (arguments.file_count == 0 || !type || !settings->folder[0]) {
        return report_failure(
            "--to needs inputs, a folder and a type: mipwalk convert IN... --to FOLDER --type dds");
    }
    g_autofree char *extension = g_ascii_strdown(type + (type[0] == '.'), -1);
    const BatchOrder order = {.arguments = (const char *const *)arguments.files,
                              .argument_count = arguments.file_count,
                              .folder = settings->folder,
                              .extension = extension,
                              .recipe = settings->shared.recipe,
                              .version = MIPWALK_VERSION,
                              .listener = &TERMINAL,
                              .complain = report_complaint};
    BatchTotals totals;
    Error error;
    if (!batch_run(&order, &totals, &error)) {
        return report_error(&error);
    }
    if (settings->shared.stats) {
        report_json(totals_json(&totals));
    } else {
        print_totals(&totals);
    }
    return totals.failed > 0 ? STATUS_ERROR : STATUS_OK;
}

extern const Command command_convert;

static ExitStatus run(int argc, char **argv) {
    BatchSettings settings = {0};
    const Arguments arguments =
        convert_options_parse(&command_convert, OPTIONS, &settings.shared, argc, argv);
    if (settings.folder) {
        return run_batch(&settings, arguments);
    }
    if (arguments.file_count != 2 || settings.type) {
        return report_failure("convert takes two files, or else --to: mipwalk convert IN OUT, or "
                              "mipwalk convert IN... --to FOLDER --type dds");
    }
    if (file_is_folder(arguments.files[0])) {
        return report_failure(
            "%s: is a folder, not a file; to convert what it holds, give --to FOLDER --type dds",
            arguments.files[0]);
    }
    settings.shared.recipe.paths[0] = arguments.files[0];
    settings.shared.recipe.output = arguments.files[1];
    return convert_one(&settings.shared, arguments.files[0]);
}

const Command command_convert = {
    .name = "convert",
    .usage = "IN OUT [options]",
    .summary = "Resize, compress and write an image with its mips, or whole folders",
    .details = "OUT ends in .dds, .ktx2, .png, .tga, .jpg, .webp or .exr. A file's own format and\n"
               "mips are kept, unless an option asks for new ones. To ship a project:\n"
               "  mipwalk convert textures/ --to out/ --preset desktop",
    .run = run,
};

#include "cli/info_image.h"
#include "cli/info_model.h"
#include "cli/report.h"
#include "model/file_kind.h"

#include <stdio.h>

typedef struct Settings {
    bool json;
} Settings;

static const Option OPTIONS[] = {
    {"json", NULL, "print an array with one object a file", option_flag,
     .offset = offsetof(Settings, json)},
    {0},
};

// Where the files go: into `json`, or else into the table of images, after the models.
typedef struct Listing {
    cJSON *json;
    GPtrArray *cells;
    bool has_models;
} Listing;

static ExitStatus list_image(const Listing *listing, const char *path) {
    Summary summary;
    Error error;
    if (!summary_load(path, NULL, &summary, &error)) {
        return report_error(&error);
    }
    const Profile *profile = summary.image.profile;
    if (profile && !profile->name) {
        listener_warn(&TERMINAL, "%s: %s", path, profile->flaw);
    }
    if (listing->json) {
        cJSON_AddItemToArray(listing->json, info_image_json(path, &summary));
    } else {
        info_image_add_row(listing->cells, path, &summary);
    }
    return STATUS_OK;
}

static ExitStatus list_model(Listing *listing, const char *path) {
    g_auto(ModelSummary) summary = {0};
    Error error;
    if (!model_summary_load(path, &TERMINAL, &summary, &error)) {
        return report_error(&error);
    }
    ExitStatus status = STATUS_OK;
    for (uint32_t i = 0; i < summary.textures->len; i++) {
        const char *failure = g_array_index(summary.textures, ModelTexture, i).failure;
        status = failure ? report_failure("%s", failure) : status;
    }
    if (listing->json) {
        cJSON_AddItemToArray(listing->json, info_model_json(path, &summary));
        return status;
    }
    listener_progress(&TERMINAL, "reading", 1); // which takes the bar off the line
    printf("%s", listing->has_models ? "\n" : "");
    info_model_print(path, &summary);
    listing->has_models = true;
    return status;
}

extern const Command command_info;

static ExitStatus run(int argc, char **argv) {
    Settings settings = {0};
    const Arguments arguments = command_parse(&command_info, OPTIONS, &settings, argc, argv);
    if (arguments.file_count == 0) {
        return report_failure("info needs at least one file: mipwalk info FILE...");
    }
    ExitStatus status = STATUS_OK;
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    Listing listing = {.json = settings.json ? cJSON_CreateArray() : NULL, .cells = cells};
    for (size_t i = 0; i < arguments.file_count; i++) {
        const char *path = arguments.files[i];
        listener_progress(&TERMINAL, "reading", (double)i / (double)arguments.file_count);
        const ExitStatus own = file_kind(path) == FILE_KIND_MODEL ? list_model(&listing, path)
                                                                  : list_image(&listing, path);
        status = own == STATUS_OK ? status : own;
    }
    listener_progress(&TERMINAL, "reading", 1);
    if (listing.json) {
        report_json(listing.json);
    } else {
        printf("%s", listing.has_models && cells->len > 0 ? "\n" : "");
        info_image_print_table(cells);
    }
    return status;
}

const Command command_info = {
    .name = "info",
    .usage = "FILE... [--json]",
    .summary = "Show the size, format, levels, alpha and GPU memory of images and models",
    .details =
        "Each file is read to its end. One that can't be read gets a line on standard error\n"
        "and the exit status 2; the others are still listed. For a model it lists the\n"
        "meshes, triangles and materials, and each texture with its slot.",
    .run = run,
};

#include "cli/info_image.h"
#include "cli/info_model.h"
#include "cli/report.h"
#include "model/file_kind.h"
#include "os/file.h"
#include "stage/inputs.h"

#include <stdio.h>

typedef struct Settings {
    bool json;
    Preset preset;
} Settings;

static const Option OPTIONS[] = {
    OPTION_HEADING("Options"),
    {"json", NULL, "print an array with one object a file", option_flag,
     .offset = offsetof(Settings, json)},
    {"preset", "desktop|mobile", "rank the images by the GPU memory that it would save",
     option_optional_choice, offsetof(Settings, preset), PRESET_NAMES},
    {0},
};

// Where the files go: into `json`, or else into the table of images, after the models.
typedef struct Listing {
    cJSON *json;
    GPtrArray *images; // of FileSummary
    bool has_models;
} Listing;

static ExitStatus list_image(const Listing *listing, const FileSummary *file) {
    if (file->failure) {
        return report_failure("%s", file->failure);
    }
    const Profile *profile = file->summary.image.profile;
    if (profile && !profile->name) {
        listener_warn(&TERMINAL, "%s: %s", file->path, profile->flaw);
    }
    if (listing->json) {
        cJSON_AddItemToArray(listing->json, info_image_json(file->path, &file->summary));
    } else {
        g_ptr_array_add(listing->images, (FileSummary *)file);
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
    printf("%s", listing->has_models ? "\n" : "");
    info_model_print(path, &summary);
    listing->has_models = true;
    return status;
}

// The largest saving first. The sort is stable.
static gint compare_savings(gconstpointer a, gconstpointer b) {
    const int64_t first = summary_saving(&((const FileSummary *)a)->summary);
    const int64_t second = summary_saving(&((const FileSummary *)b)->summary);
    return (first < second) - (first > second);
}

static ExitStatus list_all(const GPtrArray *paths, const Settings *settings, bool has_total) {
    g_autoptr(GPtrArray) image_paths = g_ptr_array_new();
    g_autofree bool *is_model = g_new0(bool, paths->len + 1);
    for (uint32_t i = 0; i < paths->len; i++) {
        is_model[i] = file_kind(paths->pdata[i]) == FILE_KIND_MODEL;
        if (!is_model[i]) {
            g_ptr_array_add(image_paths, paths->pdata[i]);
        }
    }
    g_autoptr(GArray) files = summaries_load(image_paths, settings->preset, &TERMINAL);
    if (settings->preset != PRESET_NONE) {
        g_array_sort(files, compare_savings);
    }
    ExitStatus status = STATUS_OK;
    g_autoptr(GPtrArray) images = g_ptr_array_new();
    Listing listing = {.json = settings->json ? cJSON_CreateArray() : NULL, .images = images};
    for (uint32_t i = 0, next = 0; i < paths->len; i++) {
        const ExitStatus own =
            is_model[i] ? list_model(&listing, paths->pdata[i])
                        : list_image(&listing, &g_array_index(files, FileSummary, next++));
        status = own == STATUS_OK ? status : own;
    }
    if (listing.json) {
        report_json(listing.json);
    } else if (images->len > 0) {
        printf("%s", listing.has_models ? "\n" : "");
        info_image_print_table(images, settings->preset, has_total);
    }
    return status;
}

// False if anything could not be listed, which it has reported.
static bool list_paths(const Arguments *arguments, GPtrArray *paths) {
    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
    inputs_list((const char *const *)arguments->files, arguments->file_count,
                &(InputLists){.paths = paths, .problems = problems});
    for (uint32_t i = 0; i < problems->len; i++) {
        report_complaint(problems->pdata[i]);
    }
    return problems->len == 0;
}

extern const Command command_info;

static ExitStatus run(int argc, char **argv) {
    Settings settings = {0};
    const Arguments arguments = command_parse(&command_info, OPTIONS, &settings, argc, argv);
    if (arguments.file_count == 0) {
        return report_failure("info needs at least one file or folder: mipwalk info FILE...");
    }
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    const bool listed_all = list_paths(&arguments, paths);
    bool has_total = settings.preset != PRESET_NONE;
    for (size_t i = 0; i < arguments.file_count; i++) {
        has_total |= file_is_folder(arguments.files[i]);
    }
    const ExitStatus status = list_all(paths, &settings, has_total);
    return listed_all ? status : STATUS_ERROR;
}

const Command command_info = {
    .name = "info",
    .usage = "FILE|FOLDER... [options]",
    .summary = "Show the size, format, levels, alpha and GPU memory of images and models",
    .details =
        "Each file is read to its end. One that can't be read gets a line on standard error\n"
        "and the exit status 2; the others are still listed. For a model it lists the\n"
        "meshes, triangles and materials, and each texture with its slot. A folder gives its\n"
        "images, and a total.",
    .run = run,
};

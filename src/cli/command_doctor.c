// mipwalk doctor: the driver, its limits, and what it gets wrong.
#include "base/text.h"
#include "cli/report.h"
#include "gpu/shader_folder.h"
#include "jobs/doctor/doctor.h"

#include <stdio.h>

typedef struct DoctorSettings {
    bool json;
    const char *shader_dir;
} DoctorSettings;

static const Option OPTIONS[] = {
    OPTION_HEADING("Options"),
    {"json", NULL, "print the report as JSON", option_flag, offsetof(DoctorSettings, json), NULL},
    {"shader-dir", "FOLDER", "try the shaders found there in place of the built-in ones",
     option_text, offsetof(DoctorSettings, shader_dir), NULL},
    {0},
};

// The report is always built as JSON. As text, each part is also printed as it comes.
typedef struct Report {
    bool prints;
    cJSON *json, *gpus, *checks;
    uint32_t failures;
} Report;

static void G_GNUC_PRINTF(2, 3) say(const Report *report, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *printable = text_printable(g_strchomp(line));
    if (report->prints) {
        puts(printable);
        fflush(stdout);
    }
}

static void add_names(cJSON *object, const DriverNames *names) {
    cJSON_AddStringToObject(object, "renderer", names->renderer);
    cJSON_AddStringToObject(object, "vendor", names->vendor);
    cJSON_AddStringToObject(object, "opengl", names->version);
}

static void on_gpu(void *context, uint32_t number, const DriverNames *names) {
    const Report *report = context;
    cJSON *gpu = cJSON_CreateObject();
    cJSON_AddNumberToObject(gpu, "number", number);
    add_names(gpu, names);
    cJSON_AddItemToArray(report->gpus, gpu);
    say(report, "--gpu %u: %s", number, names->description);
}

static void on_driver(void *context, const GpuInfo *info) {
    const Report *report = context;
    const struct {
        const char *key;
        double value;
    } limits[] = {
        {"texture_side", info->max_texture_side},
        {"cube_side", info->max_cube_side},
        {"array_layers", info->max_layers},
        {"frame_side", info->max_frame_side},
        {"samples", info->max_samples},
        {"anisotropy", info->max_anisotropy},
        {"storage_block_bytes", (double)info->max_storage_bytes},
        {"block_alignment", (double)info->block_alignment},
    };
    add_names(report->json, &info->names);
    cJSON_AddBoolToObject(report->json, "software", info->is_software);
    say(report, "%s", "");
    say(report, "Drawing with %s, by %s", info->names.description, info->names.vendor);
    cJSON *object = cJSON_AddObjectToObject(report->json, "limits");
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        cJSON_AddNumberToObject(object, limits[i].key, limits[i].value);
        g_autofree char *words = g_strdelimit(g_strdup(limits[i].key), "_", ' ');
        say(report, "  %-27s %.0f", words, limits[i].value);
    }
    say(report, "%s", "");
}

static void on_check(void *context, const char *name, bool passed, const char *detail) {
    Report *report = context;
    cJSON *check = cJSON_CreateObject();
    cJSON_AddStringToObject(check, "name", name);
    cJSON_AddBoolToObject(check, "passed", passed);
    cJSON_AddStringToObject(check, "detail", detail);
    cJSON_AddItemToArray(report->checks, check);
    report->failures += !passed;
    say(report, "%-5s %-23s %s", passed ? "ok" : "FAIL", name, detail);
}

extern const Command command_doctor;

static ExitStatus run(int argc, char **argv) {
    DoctorSettings settings = {0};
    const Arguments arguments = command_parse(&command_doctor, OPTIONS, &settings, argc, argv);
    if (arguments.file_count > 0) {
        return report_failure("%s: doctor takes no files; mipwalk check looks at textures",
                              arguments.files[0]);
    }
    Error error;
    g_autoptr(Trail) trail = trail_create();
    if (settings.shader_dir &&
        !shader_folder_check(settings.shader_dir, trail, &TERMINAL, &error)) {
        return report_error(&error);
    }
    Report report = {.prints = !settings.json, .json = cJSON_CreateObject()};
    cJSON_AddStringToObject(report.json, "mipwalk", MIPWALK_VERSION);
    report.gpus = cJSON_AddArrayToObject(report.json, "gpus");
    report.checks = cJSON_AddArrayToObject(report.json, "checks");
    say(&report, "mipwalk %s", MIPWALK_VERSION);

    const bool healthy =
        doctor_run(settings.shader_dir, &(DoctorListener){on_gpu, on_driver, on_check, &report});
    const int count = cJSON_GetArraySize(report.checks);
    cJSON_AddBoolToObject(report.json, "passed", healthy);
    say(&report, "%s", "");
    if (healthy) {
        say(&report, "All %d checks pass.", count);
    } else {
        say(&report, "%u of %d checks fail. %s", report.failures, count,
            settings.shader_dir
                ? "Your shaders may be the cause; leave out --shader-dir to test the driver alone."
                : "Update the driver; --software draws without the GPU.");
    }
    (settings.json ? report_json : cJSON_Delete)(report.json);
    return healthy ? STATUS_OK : STATUS_ERROR;
}

const Command command_doctor = {
    .name = "doctor",
    .usage = "[options]",
    .summary = "Test the graphics driver; start a bug report with this",
    .details = "Prints the renderer and its limits, compiles every shader feature, and draws\n"
               "pictures with known answers. Exits with 2 if any of that fails.",
    .run = run,
};

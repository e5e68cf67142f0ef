// mipwalk measure: the blur and shimmer of each sampler setting.
#include "base/text.h"
#include "cli/report.h"
#include "jobs/measure.h"
#include "os/data_dir.h"
#include "os/file.h"
#include "os/trail.h"

#include <stdio.h>

typedef struct MeasureSettings {
    MeasurePlan plan;
    bool json;
} MeasureSettings;

static const Option OPTIONS[] = {
    OPTION_HEADING("Options"),
    {"material", NULL, "the files or the folder are a texture set; measure its specular shimmer",
     option_flag, offsetof(MeasureSettings, plan.is_material), NULL},
    {"json", NULL, "print the figures as JSON", option_flag, offsetof(MeasureSettings, json), NULL},
    {"output", "FILE.png", "also write a sheet with crops and a plot", option_text,
     offsetof(MeasureSettings, plan.sheet), NULL},
    {"mip-filter", "NAME", "measure new mips (box, kaiser, lanczos or driver), not the file's own",
     option_text, offsetof(MeasureSettings, plan.mip_filter), NULL},
    {0},
};

static cJSON *score_as_json(const Score *score) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "filter", score->filter);
    cJSON_AddNumberToObject(object, "anisotropy", score->anisotropy);
    if (score->roughness_mips) {
        cJSON_AddStringToObject(object, "roughness_mips", score->roughness_mips);
    }
    json_add_rounded(object, "blur", score->blur, 3);
    json_add_rounded(object, "shimmer", score->shimmer, 3);
    return object;
}

static void print_json(const char *path, const Measurement *measurement) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "file", path);
    cJSON_AddStringToObject(json, "renderer", measurement->renderer);
    cJSON *settings = cJSON_AddArrayToObject(json, "settings");
    for (uint32_t i = 0; i < measurement->count; i++) {
        cJSON_AddItemToArray(settings, score_as_json(&measurement->scores[i]));
    }
    cJSON_AddItemToObject(json, "recommended",
                          score_as_json(&measurement->scores[measurement->recommended]));
    report_json(json);
}

static void print_table(const Measurement *measurement) {
    const Score *best = &measurement->scores[measurement->recommended];
    const bool is_material = best->roughness_mips != NULL;
    g_autofree char *name = text_printable(measurement->name);
    printf("%s, %u x %u, drawn by %s\n\n", name, measurement->width, measurement->height,
           measurement->renderer);
    printf("%-15s %10s %7s %8s\n", is_material ? "ROUGHNESS MIPS" : "FILTER", "ANISOTROPY", "BLUR",
           "SHIMMER");
    for (uint32_t i = 0; i < measurement->count; i++) {
        const Score *score = &measurement->scores[i];
        printf("%-15s %10u %7.2f %8.2f%s\n", is_material ? score->roughness_mips : score->filter,
               score->anisotropy, score->blur, score->shimmer, score == best ? "  *" : "");
    }
    printf("\nBoth are in sRGB steps of 255; less is better.\n");
    printf("* Recommended: --%s %s --anisotropy %u\n", is_material ? "roughness-mips" : "filter",
           is_material ? best->roughness_mips : best->filter, best->anisotropy);
}

static bool check_sheet(const MeasurePlan *plan, Error *error) {
    if (!file_has_extension(plan->sheet, ".png")) {
        return FAIL(error, "%s: the sheet is a PNG; end the name in .png", plan->sheet);
    }
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    g_ptr_array_extend(inputs, plan->files, NULL, NULL);
    g_ptr_array_add(inputs, (char *)data_font_path());
    return output_spares(plan->sheet, inputs, error);
}

extern const Command command_measure;

static ExitStatus run(int argc, char **argv) {
    MeasureSettings settings = {.plan.listener = &TERMINAL};
    MeasurePlan *plan = &settings.plan;
    const Arguments arguments = command_parse(&command_measure, OPTIONS, &settings, argc, argv);
    if (plan->is_material && arguments.file_count == 0) {
        return report_failure("--material takes a texture set: mipwalk measure --material FOLDER");
    }
    if (!plan->is_material && arguments.file_count != 1) {
        return report_failure("measure takes one image, not %zu: mipwalk measure IMAGE",
                              arguments.file_count);
    }
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    for (size_t i = 0; i < arguments.file_count; i++) {
        g_ptr_array_add(files, (char *)text_intern(arguments.files[i]));
    }
    plan->files = files;
    g_auto(Measurement) measurement = {0};
    Error error;
    if ((plan->sheet && !check_sheet(plan, &error)) || !measure(plan, &measurement, &error)) {
        return report_error(&error);
    }
    if (settings.json) {
        print_json(arguments.files[0], &measurement);
    } else {
        print_table(&measurement);
    }
    return STATUS_OK;
}

const Command command_measure = {
    .name = "measure",
    .usage = "IMAGE [options]",
    .summary = "Measure the blur and shimmer of each sampler setting, and recommend one",
    .details = "Flies over a floor tiled with the image. Blur is the error against a supersampled\n"
               "reference, and shimmer is that error's change from frame to frame.\n"
               "With --material, it tries plain and normal-aware roughness mips on a lit floor.",
    .run = run,
};

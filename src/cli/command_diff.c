// mipwalk diff: how far two images are apart.
#include "base/text.h"
#include "cli/report.h"
#include "cli/table.h"
#include "jobs/comparison.h"
#include "prepare/meaning.h"

#include <stdio.h>

typedef struct DiffSettings {
    DiffOrder order;
    bool json;
    double least_psnr;
} DiffSettings;

static bool set_least(void *settings, G_GNUC_UNUSED const Option *option, const char *value,
                      Error *error) {
    return text_to_number(value, 0, 1000, &((DiffSettings *)settings)->least_psnr, error);
}

#define AT(field) .offset = offsetof(DiffSettings, field)

static const Option OPTIONS[] = {
    OPTION_HEADING("Options"),
    {"json", NULL, "print the figures as JSON", option_flag, AT(json)},
    {"output", "MAP.png", "write a picture of where they differ", option_text, AT(order.picture)},
    {"min-psnr", "N", "exit with 1 if the PSNR of level 0 is lower", .apply = set_least},
    {"usage", "color|data|normal", "what both hold (as their files, names and content suggest)",
     option_choice, AT(order.usage), USAGE_NAMES},
    {0},
};

typedef struct DiffScore {
    const char *key, *heading;
    int decimals;
    double value;
} DiffScore;

enum { MOST_SCORES = 7 };

// The one list of what is reported, in JSON and as text. Returns how many apply.
static size_t list_scores(const FileDifference *difference, uint32_t level,
                          DiffScore scores[MOST_SCORES]) {
    const Deviation *sums = &difference->levels[level].deviation;
    const double steps = difference->is_hdr ? LARGEST_HALF_BITS : UINT8_MAX;
    size_t count = 0;
    scores[count++] = (DiffScore){"psnr", "PSNR", 3, psnr_of(sums->color_squared, sums->texels)};
    scores[count++] = (DiffScore){"ssim", "SSIM", 5, difference->levels[level].ssim};
    scores[count++] = (DiffScore){"max_error", "MAX ERROR", 3, steps * sums->most_color};
    if (difference->has_alpha) {
        scores[count++] =
            (DiffScore){"alpha_psnr", "ALPHA PSNR", 3, psnr_of(sums->alpha_squared, sums->texels)};
        scores[count++] =
            (DiffScore){"alpha_max_error", "ALPHA MAX ERROR", 3, UINT8_MAX * sums->most_alpha};
    }
    if (difference->as_normals) {
        scores[count++] =
            (DiffScore){"mean_degrees", "MEAN DEGREES", 3, sums->degrees / sums->texels};
        scores[count++] = (DiffScore){"max_degrees", "MAX DEGREES", 3, sums->most_degrees};
    }
    return count;
}

// JSON has no infinity, so that is null.
static cJSON *level_json(const FileDifference *difference, uint32_t level) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddNumberToObject(object, "width", difference->levels[level].width);
    cJSON_AddNumberToObject(object, "height", difference->levels[level].height);
    DiffScore scores[MOST_SCORES];
    const size_t count = list_scores(difference, level, scores);
    for (size_t i = 0; i < count; i++) {
        json_add_rounded(object, scores[i].key, scores[i].value, scores[i].decimals);
    }
    return object;
}

static void print_json(const FileDifference *difference) {
    cJSON *object = level_json(difference, 0);
    g_autofree char *channels = g_strndup("rgb", difference->channels);
    cJSON_AddStringToObject(object, "channels", channels);
    cJSON_AddBoolToObject(object, "hdr", difference->is_hdr);
    cJSON *levels = cJSON_AddArrayToObject(object, "levels");
    for (uint32_t level = 0; level < difference->level_count; level++) {
        cJSON_AddItemToArray(levels, level_json(difference, level));
    }
    report_json(object);
}

static void print_text(const FileDifference *difference) {
    const char *headings[2 + MOST_SCORES] = {"LEVEL", "SIZE"};
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    size_t count = 0;
    for (uint32_t level = 0; level < difference->level_count; level++) {
        g_ptr_array_add(cells, g_strdup_printf("%u", level));
        g_ptr_array_add(cells, g_strdup_printf("%u x %u", difference->levels[level].width,
                                               difference->levels[level].height));
        DiffScore scores[MOST_SCORES];
        count = list_scores(difference, level, scores);
        for (size_t i = 0; i < count; i++) {
            const double scale = pow(10, scores[i].decimals - 1);
            headings[2 + i] = scores[i].heading;
            g_ptr_array_add(cells,
                            isinf(scores[i].value)
                                ? g_strdup("equal")
                                : g_strdup_printf("%g", round(scores[i].value * scale) / scale));
        }
    }
    table_print(headings, 2 + count, cells);
    if (difference->channels < 3) {
        printf("Both have only red%s to compare.\n", difference->channels == 2 ? " and green" : "");
    }
    if (difference->is_hdr) {
        printf("Colour is compared as the bits of half floats, whose peak is %d.\n",
               LARGEST_HALF_BITS);
    }
}

extern const Command command_diff;

static ExitStatus run(int argc, char **argv) {
    DiffSettings settings = {.order.usage = USAGE_UNSTATED, .least_psnr = -INFINITY};
    const Arguments arguments = command_parse(&command_diff, OPTIONS, &settings, argc, argv);
    if (arguments.file_count != 2) {
        return report_failure("diff takes two files, not %zu: mipwalk diff A B",
                              arguments.file_count);
    }
    settings.order.paths[0] = arguments.files[0];
    settings.order.paths[1] = arguments.files[1];
    FileDifference difference;
    Error error;
    if (!files_compare(&settings.order, &TERMINAL, &difference, &error)) {
        return report_error(&error);
    }
    (settings.json ? print_json : print_text)(&difference);
    const Deviation *first = &difference.levels[0].deviation;
    const double psnr = psnr_of(first->color_squared, first->texels);
    if (psnr < settings.least_psnr) {
        report_failure("the PSNR is %.2f dB, under --min-psnr %g", psnr, settings.least_psnr);
        return STATUS_FINDINGS;
    }
    return STATUS_OK;
}

const Command command_diff = {
    .name = "diff",
    .usage = "A B [options]",
    .summary = "Measure how far two images are apart: PSNR, SSIM, and degrees for normals",
    .details =
        "PSNR is in decibels, over red, green and blue; alpha has its own. Errors are of 255.",
    .run = run,
};

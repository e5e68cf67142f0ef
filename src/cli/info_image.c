#include "cli/info_image.h"

#include "base/text.h"
#include "cli/report.h"
#include "cli/table.h"

#include <stdio.h>

cJSON *info_image_json(const char *path, const Summary *summary) {
    const Image *image = &summary->image;
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "file", path);
    cJSON_AddStringToObject(object, "container", image->origin.container);
    cJSON_AddStringToObject(object, "format", image->origin.format);
    cJSON_AddNumberToObject(object, "width", image->width);
    cJSON_AddNumberToObject(object, "height", image->height);
    cJSON_AddNumberToObject(object, "levels", image->levels);
    cJSON_AddNumberToObject(object, "faces", image->faces);
    cJSON_AddNumberToObject(object, "layers", image->layers);
    cJSON_AddNumberToObject(object, "frames", image->origin.frames);
    cJSON_AddBoolToObject(object, "volume", image->volume);
    cJSON_AddStringToObject(object, "color_space", color_space_name(image));
    cJSON_AddBoolToObject(object, "color_space_stated", image->origin.states_color_space);
    json_add_text(object, "profile", image->profile ? image->profile->name : NULL);
    cJSON_AddStringToObject(object, "alpha", ALPHA_USE_NAMES[summary->alpha]);
    cJSON_AddBoolToObject(object, "premultiplied", image->origin.premultiplied);
    cJSON_AddNumberToObject(object, "gpu_bytes", (double)summary->gpu_bytes);
    if (summary->preset_bytes > 0) {
        cJSON_AddStringToObject(object, "preset_format", format_info(summary->preset_format)->name);
        cJSON_AddNumberToObject(object, "preset_bytes", (double)summary->preset_bytes);
    }
    return object;
}

static const char *const HEADINGS[] = {"SIZE",         "FORMAT", "LEVELS",     "FACES", "LAYERS",
                                       "COLOUR SPACE", "ALPHA",  "GPU MEMORY", "FILE"};
enum { COLUMNS = G_N_ELEMENTS(HEADINGS) };

static void add_row(GPtrArray *cells, const char *path, const Summary *summary) {
    const Image *image = &summary->image;
    const Origin *origin = &image->origin;
    char *const row[COLUMNS] = {
        g_strdup_printf("%u x %u", image->width, image->height),
        origin->frames > 1
            ? g_strdup_printf("%s %s, %u frames", origin->container, origin->format, origin->frames)
            : g_strdup_printf("%s %s", origin->container, origin->format),
        g_strdup_printf("%u", image->levels),
        g_strdup_printf("%u", image->faces),
        g_strdup_printf("%u%s", image->layers, image->volume ? " slices" : ""),
        summary_colors(summary),
        g_strconcat(ALPHA_USE_NAMES[summary->alpha], origin->premultiplied ? ", premultiplied" : "",
                    NULL),
        size_text(summary->gpu_bytes),
        text_printable(path),
    };
    for (size_t i = 0; i < COLUMNS; i++) {
        g_ptr_array_add(cells, row[i]);
    }
}

static const char *const SAVING_HEADINGS[] = {"SAVES",  "GPU MEMORY",    "WITH PRESET", "SIZE",
                                              "FORMAT", "PRESET FORMAT", "FILE"};

static char *saving_text(int64_t bytes) {
    g_autofree char *size = size_text((uint64_t)ABS(bytes));
    return g_strconcat(bytes < 0 ? "-" : "", size, NULL);
}

static void add_saving_row(GPtrArray *cells, const char *path, const Summary *summary) {
    const Image *image = &summary->image;
    char *const row[G_N_ELEMENTS(SAVING_HEADINGS)] = {
        saving_text(summary_saving(summary)),
        size_text(summary->gpu_bytes),
        size_text(summary->preset_bytes),
        g_strdup_printf("%u x %u", image->width, image->height),
        g_strdup_printf("%s %s", image->origin.container, image->origin.format),
        g_strdup(format_info(summary->preset_format)->name),
        text_printable(path),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(row); i++) {
        g_ptr_array_add(cells, row[i]);
    }
}

static void print_total(uint32_t count, const Summary *total, Preset preset) {
    g_autofree char *now = size_text(total->gpu_bytes);
    printf("Total: %u image%s, %s of GPU memory", count, count == 1 ? "" : "s", now);
    if (preset != PRESET_NONE) {
        g_autofree char *then = size_text(total->preset_bytes);
        g_autofree char *saving = saving_text(summary_saving(total));
        printf("; %s with --preset %s, which saves %s", then, PRESET_NAMES[preset - 1], saving);
    }
    putchar('\n');
}

void info_image_print_table(const GPtrArray *files, Preset preset, bool has_total) {
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    Summary total = {0};
    for (uint32_t i = 0; i < files->len; i++) {
        const FileSummary *file = files->pdata[i];
        (preset == PRESET_NONE ? add_row : add_saving_row)(cells, file->path, &file->summary);
        total.gpu_bytes += file->summary.gpu_bytes;
        total.preset_bytes += file->summary.preset_bytes;
    }
    if (preset == PRESET_NONE) {
        table_print(HEADINGS, COLUMNS, cells);
    } else {
        table_print(SAVING_HEADINGS, G_N_ELEMENTS(SAVING_HEADINGS), cells);
    }
    if (has_total) {
        print_total(files->len, &total, preset);
    }
}

#include "base/text.h"
#include "cli/report.h"
#include "jobs/summary.h"

#include <stdio.h>

typedef struct Settings {
    bool json;
} Settings;

static const Option OPTIONS[] = {
    {"json", NULL, "print an array with one object a file", option_flag,
     .offset = offsetof(Settings, json)},
    {0},
};

static const char *color_space_name(const Image *image) {
    return image->color_space == COLOR_SPACE_SRGB ? "srgb" : "linear";
}

static cJSON *to_json(const char *path, const Summary *summary) {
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
    return object;
}

// The name is last, so that a long or wide one moves no other column.
static const char *const HEADINGS[] = {"SIZE",         "FORMAT", "LEVELS",     "FACES", "LAYERS",
                                       "COLOUR SPACE", "ALPHA",  "GPU MEMORY", "FILE"};
enum { COLUMNS = G_N_ELEMENTS(HEADINGS) };

static char *size_text(uint64_t bytes) {
    enum { KIB = 1 << 10, MIB = 1 << 20 };
    return bytes < KIB   ? g_strdup_printf("%u B", (uint32_t)bytes)
           : bytes < MIB ? g_strdup_printf("%.1f KiB", (double)bytes / KIB)
                         : g_strdup_printf("%.1f MiB", (double)bytes / MIB);
}

static char *colors_text(const Image *image) {
    return image->profile && image->profile->name
               ? text_printable(image->profile->name)
               : g_strconcat(color_space_name(image),
                             image->origin.states_color_space ? "" : " (assumed)", NULL);
}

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
        colors_text(image),
        g_strconcat(ALPHA_USE_NAMES[summary->alpha], origin->premultiplied ? ", premultiplied" : "",
                    NULL),
        size_text(summary->gpu_bytes),
        text_printable(path),
    };
    for (size_t i = 0; i < COLUMNS; i++) {
        g_ptr_array_add(cells, row[i]);
    }
}

static void print_table(GPtrArray *cells) {
    for (int i = 0; i < COLUMNS; i++) {
        g_ptr_array_insert(cells, i, g_strdup(HEADINGS[i]));
    }
    int widths[COLUMNS] = {0};
    for (size_t i = 0; i < cells->len; i++) {
        widths[i % COLUMNS] = MAX(widths[i % COLUMNS], (int)strlen(cells->pdata[i]));
    }
    for (size_t i = 0; i < cells->len; i++) {
        const bool is_last = i % COLUMNS == COLUMNS - 1;
        printf("%-*s%s", is_last ? 0 : widths[i % COLUMNS], (const char *)cells->pdata[i],
               is_last ? "\n" : "  ");
    }
}

extern const Command command_info;

static ExitStatus run(int argc, char **argv) {
    Settings settings = {0};
    const Arguments arguments = command_parse(&command_info, OPTIONS, &settings, argc, argv);
    if (arguments.file_count == 0) {
        return report_failure("info needs at least one file: mipwalk info FILE...");
    }
    ExitStatus status = STATUS_OK;
    cJSON *json = settings.json ? cJSON_CreateArray() : NULL;
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < arguments.file_count; i++) {
        const char *path = arguments.files[i];
        listener_progress(&TERMINAL, "reading", (double)i / (double)arguments.file_count);
        Summary summary;
        Error error;
        if (!summary_load(path, &summary, &error)) {
            status = report_error(&error);
            continue;
        }
        const Profile *profile = summary.image.profile;
        if (profile && !profile->name) {
            listener_warn(&TERMINAL, "%s: %s", path, profile->flaw);
        }
        if (json) {
            cJSON_AddItemToArray(json, to_json(path, &summary));
        } else {
            add_row(cells, path, &summary);
        }
    }
    listener_progress(&TERMINAL, "reading", 1);
    if (json) {
        report_json(json);
    } else if (cells->len > 0) {
        print_table(cells);
    }
    return status;
}

const Command command_info = {
    .name = "info",
    .usage = "FILE... [--json]",
    .summary = "Show the size, format, levels, alpha and GPU memory of images",
    .details =
        "Each file is read to its end. One that can't be read gets a line on standard error\n"
        "and the exit status 2; the others are still listed.",
    .run = run,
};

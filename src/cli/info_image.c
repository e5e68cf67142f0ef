#include "cli/info_image.h"

#include "base/text.h"
#include "cli/report.h"
#include "cli/table.h"

static const char *color_space_name(const Image *image) {
    return image->color_space == COLOR_SPACE_SRGB ? "srgb" : "linear";
}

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
    return object;
}

static const char *const HEADINGS[] = {"SIZE",         "FORMAT", "LEVELS",     "FACES", "LAYERS",
                                       "COLOUR SPACE", "ALPHA",  "GPU MEMORY", "FILE"};
enum { COLUMNS = G_N_ELEMENTS(HEADINGS) };

static char *colors_text(const Image *image) {
    return image->profile && image->profile->name
               ? text_printable(image->profile->name)
               : g_strconcat(color_space_name(image),
                             image->origin.states_color_space ? "" : " (assumed)", NULL);
}

void info_image_add_row(GPtrArray *cells, const char *path, const Summary *summary) {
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

void info_image_print_table(const GPtrArray *cells) {
    table_print(HEADINGS, COLUMNS, cells);
}

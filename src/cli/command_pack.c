// mipwalk pack: one image from channels of several.
#include "base/text.h"
#include "cli/convert_options.h"
#include "image/swizzle.h"
#include "os/file.h"

#include <string.h>

typedef struct PackSettings {
    ConvertSettings shared;
    const char *sources[4];
} PackSettings;

#define SOURCE(index) option_text, .offset = offsetof(PackSettings, sources[index])

static const Option OPTIONS[] = {
    OPTION_HEADING("Fill the channels"),
    {"r", "SOURCE", "what goes into red (0)", SOURCE(0)},
    {"g", "SOURCE", "what goes into green (0)", SOURCE(1)},
    {"b", "SOURCE", "what goes into blue (0)", SOURCE(2)},
    {"a", "SOURCE", "what goes into alpha (1, which leaves it out)", SOURCE(3)},
    {0},
};

static bool parse_source(const char *text, ChannelSource *source, Error *error) {
    char *end = NULL;
    g_ascii_strtod(text, &end);
    if (*end == '\0') {
        double value = 0;
        const bool ok = text_to_number(text, 0, 1, &value, error);
        *source = (ChannelSource){.value = (float)value};
        return ok;
    }
    const size_t length = strlen(text);
    const bool has_letter =
        length > 2 && text[length - 2] == ':' && strchr(SWIZZLE_LETTERS, text[length - 1]);
    g_autofree char *path = g_strndup(text, has_letter ? length - 2 : length);
    const char *colon = strrchr(path, ':');
    if (colon && !file_exists(path)) {
        g_autofree char *before = g_strndup(path, (size_t)(colon - path));
        if (file_is_regular(before)) {
            return FAIL(
                error,
                "a channel is one of r, g, b and a, or a capital for its inverse, not \"%s\"",
                text + (colon - path) + 1);
        }
    }
    *source =
        (ChannelSource){.path = text_intern(path), .letter = has_letter ? text[length - 1] : '\0'};
    return true;
}

extern const Command command_pack;

static ExitStatus run(int argc, char **argv) {
    PackSettings settings = {0};
    const Arguments arguments =
        convert_options_parse(&command_pack, OPTIONS, &settings.shared, argc, argv);
    Recipe *recipe = &settings.shared.recipe;
    recipe->channels[3].value = 1;
    for (size_t c = 0; c < 4; c++) {
        Error error;
        if (settings.sources[c] &&
            !parse_source(settings.sources[c], &recipe->channels[c], &error)) {
            return report_failure("--%c: %s", "rgba"[c], error.text);
        }
        recipe->is_packed |= settings.sources[c] != NULL;
    }
    if (arguments.file_count != 1 || !recipe->is_packed) {
        return report_failure("pack takes one output and its channels: mipwalk pack OUT --r FILE "
                              "--g FILE:CHANNEL --b 0");
    }
    recipe->paths[0] = recipe->output = arguments.files[0];
    return convert_one(&settings.shared, recipe->output);
}

const Command command_pack = {
    .name = "pack",
    .usage = "OUT --r SOURCE --g SOURCE --b SOURCE [--a SOURCE] [options]",
    .summary = "Build an ORM or mask map from the channels of several files",
    .details =
        "A source is FILE (its grey), FILE:CHANNEL or a number from 0 to 1. A channel is r,\n"
        "g, b or a, or a capital for its inverse. The result is data, unless --usage says "
        "otherwise:\n"
        "  mipwalk pack orm.png --r ao.png --g gloss.png:R --b 0",
    .run = run,
};

#include "base/limits.h"
#include "base/text.h"
#include "cli/report.h"
#include "jobs/conversion.h"

enum { UNSET = -1 };

typedef struct ConvertSettings {
    Recipe recipe;
    int32_t mip_filter, wrap, wrap_u, wrap_v;
    bool stats;
} ConvertSettings;

// MIP_FILTER_NAMES without the driver's, which exists only on the GPU.
static const char *const FILTER_NAMES[] = {"box", "kaiser", "lanczos", NULL};

static bool set_coverage(void *settings, G_GNUC_UNUSED const Option *option, const char *value,
                         Error *error) {
    double cutoff = 0;
    const bool ok = text_to_number(value, 0, 1, &cutoff, error);
    ((ConvertSettings *)settings)->recipe.keep_coverage = (float)cutoff;
    return ok;
}

static bool set_format(void *settings, G_GNUC_UNUSED const Option *option, const char *value,
                       Error *error) {
    const char *const *names = writable_format_options();
    int32_t index = 0;
    const bool ok = text_to_choice(value, names, &index, error);
    ((ConvertSettings *)settings)->recipe.format = writable_format_for_option(names[index]);
    return ok;
}

#define AT(field) .offset = offsetof(ConvertSettings, field)

static const Option OPTIONS[] = {
    {"level", "N", "the mip level to write, or to start the chain at (0)", option_count,
     AT(recipe.level), (const uint32_t[]){0, IMAGE_MAX_LEVELS - 1}},
    {"face", "N", "one face of a cube map: 0 to 5 are +X -X +Y -Y +Z -Z", option_count,
     AT(recipe.face), (const uint32_t[]){0, CUBE_FACES - 1}},
    {"layer", "N", "one layer of an array, or one slice of a volume", option_count,
     AT(recipe.layer), (const uint32_t[]){0, LIMIT_IMAGE_LAYERS - 1}},
    {"format", "NAME", "how texels are stored (IN's blocks, else rgba8; a PNG follows IN)",
     .apply = set_format},
    {"zstd", NULL, "compress a .ktx2 file without loss", option_flag, AT(recipe.zstd)},
    {"flip-y", NULL, "turn the image upside down", option_flag, AT(recipe.flip_y)},
    {"usage", "color|data|normal", "what the texels mean (as IN says, else color)", option_choice,
     AT(recipe.usage), USAGE_NAMES},
    {"profile", "apply|ignore", "convert colour to sRGB, or keep its numbers (keep IN's profile)",
     option_choice, AT(recipe.profile), PROFILE_USE_NAMES},
    {"mip-filter", "box|kaiser|lanczos", "build new mips with this filter (box)", option_choice,
     AT(mip_filter), FILTER_NAMES},
    {"keep-coverage", "CUTOFF", "build new mips in which the same share passes this alpha",
     .apply = set_coverage},
    {"wrap", "repeat|mirror|clamp|border|mirror-once", "what lies past the edges (repeat)",
     option_choice, AT(wrap), WRAP_NAMES},
    {"wrap-u", "MODE", "the same for the left and right edges alone", option_choice, AT(wrap_u),
     WRAP_NAMES},
    {"wrap-v", "MODE", "the same for the top and bottom edges alone", option_choice, AT(wrap_v),
     WRAP_NAMES},
    {"pad-edges", "on|off", "spread colour under alpha 0 in level 0 too (off)", option_switch,
     AT(recipe.pad_edges)},
    {"stats", NULL, "print the time of each step as JSON", option_flag, AT(stats)},
    {0},
};

static Recipe recipe_of(const ConvertSettings *settings, const char *input, const char *output) {
    Recipe recipe = settings->recipe;
    recipe.paths[0] = input;
    recipe.output = output;
    recipe.rebuild_mips = settings->mip_filter != UNSET;
    recipe.mip_filter = recipe.rebuild_mips ? (MipFilter)settings->mip_filter : MIP_FILTER_BOX;
    recipe.wrap_u = (Wrap)(settings->wrap_u == UNSET ? settings->wrap : settings->wrap_u);
    recipe.wrap_v = (Wrap)(settings->wrap_v == UNSET ? settings->wrap : settings->wrap_v);
    return recipe;
}

extern const Command command_convert;

static Arguments parse(int argc, char **argv, ConvertSettings *settings) {
    *settings = (ConvertSettings){.recipe = recipe_for_file(NULL, NULL),
                                  .mip_filter = UNSET,
                                  .wrap = WRAP_REPEAT,
                                  .wrap_u = UNSET,
                                  .wrap_v = UNSET};
    g_autofree char *formats = g_strjoinv("|", (char **)writable_format_options());
    g_autofree Option *options = g_memdup2(OPTIONS, sizeof OPTIONS);
    for (Option *option = options; option->name; option++) {
        option->argument = option->apply == set_format ? formats : option->argument;
    }
    return command_parse(&command_convert, options, settings, argc, argv);
}

static ExitStatus run(int argc, char **argv) {
    ConvertSettings settings;
    const Arguments arguments = parse(argc, argv, &settings);
    if (arguments.file_count != 2) {
        return report_failure("convert takes two files, not %zu: mipwalk convert IN OUT",
                              arguments.file_count);
    }
    const Recipe recipe = recipe_of(&settings, arguments.files[0], arguments.files[1]);
    ConversionTimes times;
    Error error;
    if (!conversion_run(&recipe, &TERMINAL, &times, &error)) {
        return report_error(&error);
    }
    if (settings.stats) {
        cJSON *stats = cJSON_CreateObject();
        json_add_rounded(stats, "decode_ms", times.decode_ms, 3);
        json_add_rounded(stats, "mips_ms", times.mips_ms, 3);
        json_add_rounded(stats, "encode_ms", times.encode_ms, 3);
        report_json(stats);
    }
    return STATUS_OK;
}

const Command command_convert = {
    .name = "convert",
    .usage = "IN OUT [options]",
    .summary = "Write an image as PNG, or as DDS or KTX 2 with all its mips",
    .details = "OUT ends in .png, .dds or .ktx2. A file's own blocks and mips are kept, unless\n"
               "--format, --mip-filter or --keep-coverage asks for new ones.",
    .run = run,
};

#include "cli/convert_options.h"

#include "base/limits.h"
#include "base/text.h"
#include "image/swizzle.h"
#include "material/texture_set.h"

#include <string.h>

enum { UNSET = -1 };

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
    Recipe *recipe = &((ConvertSettings *)settings)->recipe;
    recipe->format = writable_format_parse(value, error);
    return recipe->format != NULL;
}

static bool set_size(void *settings, G_GNUC_UNUSED const Option *option, const char *value,
                     Error *error) {
    return sizing_parse(value, &((ConvertSettings *)settings)->recipe.sizing, error);
}

static bool set_swizzle(void *settings, G_GNUC_UNUSED const Option *option, const char *value,
                        Error *error) {
    if (strlen(value) != 4 || strspn(value, SWIZZLE_LETTERS) != 4) {
        return FAIL(error,
                    "expected four of r, g, b, a, a capital for the inverse, 0 or 1, as in bgr1, "
                    "not \"%s\"",
                    value);
    }
    memcpy(((ConvertSettings *)settings)->recipe.swizzle, value, 4);
    return true;
}

#define AT(field) .offset = offsetof(ConvertSettings, field)

static const Option OPTIONS[] = {
    OPTION_HEADING("Choose the format"),
    {"preset", "desktop|mobile", "choose format, colour space and mips by each file's role",
     option_optional_choice, AT(recipe.preset), PRESET_NAMES},
    {"format", "NAME", "how texels are stored (as in IN, as far as OUT can)", .apply = set_format},
    {"effort", "fast|best", "of the BC7, BC6H and ASTC encoders (fast)", option_choice,
     AT(recipe.effort), EFFORT_NAMES},
    {"quality", "N", "of a .jpg (90) or a .webp (lossless), from 1 to 100", option_count,
     AT(recipe.quality), (const uint32_t[]){1, 100}},
    {"zstd", NULL, "compress a .ktx2 file without loss", option_flag, AT(recipe.zstd)},
    {"stats", NULL, "print the time of each step as JSON", option_flag, AT(stats)},

    OPTION_HEADING("Say what the texels mean"),
    {"usage", "color|data|normal", "what the texels mean (as IN says, else color)", option_choice,
     AT(recipe.usage), USAGE_NAMES},
    {"alpha", "opacity|data", "data weighs no colour, and cuts none (opacity, for colour)",
     option_optional_choice, AT(recipe.alpha), ALPHA_MEANING_NAMES},
    {"profile", "apply|ignore", "convert colour to sRGB, or keep its numbers (keep IN's profile)",
     option_choice, AT(recipe.profile), PROFILE_USE_NAMES},

    OPTION_HEADING("Resize, or take a part"),
    {"resize", "WxH|N%|pow2|mult4", "scale it, in linear light", .apply = set_size},
    {"max-size", "N", "scale it down until no side is longer", option_count,
     AT(recipe.sizing.longest), (const uint32_t[]){1, LIMIT_IMAGE_SIDE}},
    {"level", "N", "the mip level to write, or to start the chain at (0)", option_count,
     AT(recipe.level), (const uint32_t[]){0, IMAGE_MAX_LEVELS - 1}},
    {"face", "N", "one face of a cube map: 0 to 5 are +X -X +Y -Y +Z -Z", option_count,
     AT(recipe.face), (const uint32_t[]){0, CUBE_FACES - 1}},
    {"layer", "N", "one layer of an array, or one slice of a volume", option_count,
     AT(recipe.layer), (const uint32_t[]){0, LIMIT_IMAGE_LAYERS - 1}},
    {"cube", NULL, "make a cube map of a cross, a strip or a panorama", option_flag,
     AT(recipe.makes_cube)},

    OPTION_HEADING("Change or mend the texels"),
    {"flip-y", NULL, "turn the image upside down", option_flag, AT(recipe.flip_y)},
    {"flip-green", NULL, "turn DirectX normals into OpenGL's, or back", option_flag,
     AT(recipe.flip_green)},
    {"swizzle", "RGBA", "four of r, g, b, a, a capital for the inverse, 0 or 1",
     .apply = set_swizzle},
    {"pad-edges", "on|off", "spread colour under alpha 0 in level 0 too (off)", option_switch,
     AT(recipe.pad_edges)},
    {"unmatte", "black|white|black-linear|white-linear",
     "take that colour out of half-transparent texels", option_optional_choice, AT(recipe.matte),
     MATTE_NAMES},
    {"mend-floats", NULL, "give each NaN or infinity its neighbour's value", option_flag,
     AT(recipe.mends_floats)},

    OPTION_HEADING("Build mips"),
    {"mip-filter", "box|kaiser|lanczos", "build new mips with this filter (box)", option_choice,
     AT(mip_filter), FILTER_NAMES},
    {"max-levels", "N", "the most mip levels to write", option_count, AT(recipe.most_levels),
     (const uint32_t[]){1, IMAGE_MAX_LEVELS}},
    {"keep-coverage", "CUTOFF", "build new mips in which the same share passes this alpha",
     .apply = set_coverage},
    {"wrap", "repeat|mirror|clamp|border|mirror-once", "what lies past the edges (repeat)",
     option_choice, AT(wrap), WRAP_NAMES},
    {"wrap-u", "MODE", "the same for the left and right edges alone", option_choice, AT(wrap_u),
     WRAP_NAMES},
    {"wrap-v", "MODE", "the same for the top and bottom edges alone", option_choice, AT(wrap_v),
     WRAP_NAMES},
    {"normal-map", "FILE", "widen the roughness in the mips by these bumps", option_text,
     AT(recipe.normal_map)},
    {"roughness-channel", "r|g|b|a", "where that roughness is (the grey, else g)",
     option_optional_choice, AT(recipe.roughness_channel), CHANNEL_NAMES},
};

Arguments convert_options_parse(const Command *command, const Option *own_options,
                                ConvertSettings *settings, int argc, char **argv) {
    *settings = (ConvertSettings){.recipe = recipe_for_file(NULL, NULL),
                                  .mip_filter = UNSET,
                                  .wrap = WRAP_REPEAT,
                                  .wrap_u = UNSET,
                                  .wrap_v = UNSET};
    g_autofree char *formats = g_strjoinv("|", (char **)writable_format_options());
    g_autoptr(GArray) options = g_array_new(TRUE, TRUE, sizeof(Option));
    for (const Option *option = own_options; option->help; option++) {
        g_array_append_vals(options, option, 1);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(OPTIONS); i++) {
        Option option = OPTIONS[i];
        option.argument = option.apply == set_format ? formats : option.argument;
        g_array_append_val(options, option);
    }
    const Arguments arguments =
        command_parse(command, &g_array_index(options, Option, 0), settings, argc, argv);
    Recipe *recipe = &settings->recipe;
    recipe->rebuild_mips = settings->mip_filter != UNSET;
    recipe->mip_filter = recipe->rebuild_mips ? (MipFilter)settings->mip_filter : MIP_FILTER_BOX;
    recipe->wrap_u = (Wrap)(settings->wrap_u == UNSET ? settings->wrap : settings->wrap_u);
    recipe->wrap_v = (Wrap)(settings->wrap_v == UNSET ? settings->wrap : settings->wrap_v);
    return arguments;
}

cJSON *convert_times_json(const Conversion *conversion) {
    cJSON *stats = cJSON_CreateObject();
    json_add_rounded(stats, "decode_ms", conversion->decode_ms, 3);
    json_add_rounded(stats, "mips_ms", conversion->mips_ms, 3);
    json_add_rounded(stats, "encode_ms", conversion->encode_ms, 3);
    return stats;
}

ExitStatus convert_one(ConvertSettings *settings, const char *name) {
    if (settings->recipe.preset != PRESET_NONE) {
        settings->recipe.named = texture_role_alone(name);
    }
    Conversion conversion;
    Error error;
    if (!conversion_run(&settings->recipe, NULL, EXISTING_REPLACE, &TERMINAL, &conversion,
                        &error)) {
        return report_error(&error);
    }
    if (settings->stats) {
        report_json(convert_times_json(&conversion));
    }
    return STATUS_OK;
}

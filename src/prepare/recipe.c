#include "prepare/recipe.h"

#include "os/shell.h"

#include <string.h>

const char *const PRESET_NAMES[] = {"desktop", "mobile", NULL};
const char *const ALPHA_MEANING_NAMES[] = {"opacity", "data", NULL};
const char *const CHANNEL_NAMES[] = {"r", "g", "b", "a", NULL};

Recipe recipe_for_pixels(const char *path) {
    return (Recipe){.paths = {path},
                    .layer = IMAGE_ALL,
                    .face = IMAGE_ALL,
                    .usage = USAGE_UNSTATED,
                    .destination = DESTINATION_PIXELS};
}

Recipe recipe_for_file(const char *input, const char *output) {
    Recipe recipe = recipe_for_pixels(input);
    recipe.destination = DESTINATION_FILE;
    recipe.profile = PROFILE_KEEP;
    recipe.output = output;
    return recipe;
}

void recipe_make_relief(Recipe *recipe, const char *normal_map, NormalGreen green,
                        const char *height_map) {
    recipe->paths[0] = normal_map ? normal_map : height_map;
    recipe->paths[1] = normal_map ? height_map : NULL;
    recipe->role = normal_map ? ROLE_NORMALS : ROLE_DATA;
    recipe->makes_relief = true;
    recipe->relief_green = green;
}

size_t recipe_inputs(const Recipe *recipe, const char *inputs[RECIPE_MOST_INPUTS]) {
    size_t count = 0;
    if (!recipe->is_packed) {
        inputs[count++] = recipe->paths[0];
    }
    for (size_t c = 0; recipe->is_packed && c < 4; c++) {
        inputs[count] = recipe->channels[c].path;
        count += inputs[count] != NULL;
    }
    inputs[count] = recipe->normal_map;
    return count + (recipe->normal_map != NULL);
}

// The length keeps any name from passing for a part of the key.
static void add_name(GString *key, const char *name) {
    if (name) {
        g_string_append_printf(key, " %zu:%s", strlen(name), name);
    }
}

static void add_file_steps(GString *key, const Recipe *recipe) {
    g_autofree char *size = sizing_text(&recipe->sizing);
    g_string_append_printf(key, "/%d %d %s %d %s %u %u %d %u/%d %d", recipe->preset,
                           recipe->flip_green, recipe->swizzle, recipe->makes_cube,
                           size ? size : "", recipe->sizing.longest, recipe->most_levels,
                           recipe->roughness_channel, recipe->quality, recipe->named.kind,
                           recipe->named.doubt);
    g_string_append_printf(key, "/%d %d", recipe->matte, recipe->mends_floats);
    for (uint32_t i = 0; i < recipe->named.use_count; i++) {
        g_string_append_printf(key, " %d", recipe->named.uses[i].slot);
    }
    for (size_t c = 0; recipe->is_packed && c < 4; c++) {
        g_string_append_printf(key, "/%d %a", recipe->channels[c].letter,
                               recipe->channels[c].value);
        add_name(key, recipe->channels[c].path);
    }
    add_name(key, recipe->normal_map);
    add_name(key, recipe->output);
}

char *recipe_key(const Recipe *recipe) {
    GString *key = g_string_new(NULL);
    g_string_printf(key, "%u %u %u/%d %d %d %d/%d %d %d %d %a %d/%d %d %u %d %d", recipe->layer,
                    recipe->face, recipe->level, recipe->role, recipe->usage, recipe->premultiplied,
                    recipe->flip_y, recipe->rebuild_mips, recipe->mip_filter, recipe->wrap_u,
                    recipe->wrap_v, recipe->keep_coverage, recipe->pad_edges, recipe->destination,
                    recipe->decompress, recipe->sharers,
                    recipe->format ? (int)recipe->format->format : -1, recipe->zstd);
    g_string_append_printf(key, "/%d %d %d %d %d %d", recipe->profile, recipe->plays,
                           recipe->is_studio, recipe->surveys_green, recipe->alpha, recipe->effort);
    g_string_append_printf(key, "/%d %d %d", recipe->is_copied, recipe->makes_relief,
                           recipe->relief_green);
    if (recipe->makes_roughness) {
        const RoughnessSource *source = &recipe->roughness;
        g_string_append_printf(key, "/%u %a %d %a %a", source->channel, source->factor,
                               source->is_gloss, source->gloss, source->bump_strength);
    }
    for (size_t i = 0; i < CUBE_FACES; i++) {
        add_name(key, recipe->paths[i]);
    }
    if (recipe->destination == DESTINATION_FILE) {
        add_file_steps(key, recipe);
    }
    return g_string_free(key, FALSE);
}

static void G_GNUC_PRINTF(3, 4) add_if(bool wanted, GString *command, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (wanted) {
        g_string_append_vprintf(command, format, arguments);
    }
    va_end(arguments);
}

static void add_choice(GString *command, const char *option, const char *const *names,
                       uint32_t value) {
    if (value > 0) {
        g_string_append_printf(command, " --%s %s", option, names[value - 1]);
    }
}

static void add_reshaping(GString *command, const Recipe *recipe) {
    g_autofree char *size = sizing_text(&recipe->sizing);
    g_autofree char *normals = recipe->normal_map ? shell_printable_path(recipe->normal_map) : NULL;
    add_if(recipe->mends_floats, command, " --mend-floats");
    add_choice(command, "unmatte", MATTE_NAMES, recipe->matte);
    add_if(recipe->flip_green, command, " --flip-green");
    add_if(recipe->swizzle[0], command, " --swizzle %s", recipe->swizzle);
    add_choice(command, "alpha", ALPHA_MEANING_NAMES, recipe->alpha);
    add_if(recipe->makes_cube, command, " --cube");
    add_if(size, command, " --resize %s", size);
    add_if(recipe->sizing.longest, command, " --max-size %u", recipe->sizing.longest);
    add_if(recipe->most_levels, command, " --max-levels %u", recipe->most_levels);
    add_if(normals, command, " --normal-map %s", normals);
    add_choice(command, "roughness-channel", CHANNEL_NAMES, recipe->roughness_channel);
}

char *recipe_command(const Recipe *recipe) {
    g_assert(recipe->destination == DESTINATION_FILE && recipe->role == ROLE_COLOR &&
             !recipe->is_packed);
    g_autofree char *input = shell_printable_path(recipe->paths[0]);
    g_autofree char *output = shell_printable_path(recipe->output);
    GString *command = g_string_new(NULL);
    g_string_printf(command, "mipwalk convert %s %s", input, output);
    add_if(recipe->level > 0, command, " --level %u", recipe->level);
    add_if(recipe->face != IMAGE_ALL, command, " --face %u", recipe->face);
    add_if(recipe->layer != IMAGE_ALL, command, " --layer %u", recipe->layer);
    if (recipe->format) {
        g_string_append_printf(command, " --format %s", recipe->format->option);
    }
    if (recipe->usage != USAGE_UNSTATED) {
        g_string_append_printf(command, " --usage %s", USAGE_NAMES[recipe->usage]);
    }
    if (recipe->profile != PROFILE_KEEP) {
        g_string_append_printf(command, " --profile %s", PROFILE_USE_NAMES[recipe->profile]);
    }
    add_choice(command, "preset", PRESET_NAMES, recipe->preset);
    add_if(recipe->effort != EFFORT_FAST, command, " --effort %s", EFFORT_NAMES[recipe->effort]);
    add_if(recipe->quality, command, " --quality %u", recipe->quality);
    add_if(recipe->zstd, command, " --zstd");
    add_if(recipe->flip_y, command, " --flip-y");
    add_if(recipe->rebuild_mips, command, " --mip-filter %s", MIP_FILTER_NAMES[recipe->mip_filter]);
    add_if(recipe->keep_coverage > 0, command, " --keep-coverage %g", recipe->keep_coverage);
    add_if(recipe->wrap_u != WRAP_REPEAT, command, " --wrap-u %s", WRAP_NAMES[recipe->wrap_u]);
    add_if(recipe->wrap_v != WRAP_REPEAT, command, " --wrap-v %s", WRAP_NAMES[recipe->wrap_v]);
    add_if(recipe->pad_edges, command, " --pad-edges on");
    add_reshaping(command, recipe);
    return g_string_free(command, FALSE);
}

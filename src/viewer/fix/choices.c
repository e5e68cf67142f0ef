#include "viewer/fix/choices.h"

#include "base/text.h"
#include "material/map_name.h"
#include "os/file.h"
#include "os/folder.h"
#include "os/path.h"

#include <math.h>
#include <string.h>

static const char *const TYPE_NAMES[] = {"PNG",  "DDS",  "KTX 2",   "TGA",
                                         "JPEG", "WebP", "OpenEXR", NULL};
_Static_assert(G_N_ELEMENTS(TYPE_NAMES) == CONTAINER_EXR + 2, "each container has a name");
static const char *const USAGES[] = {"as the file says", "color", "data", "normal", NULL};

enum { MIPS_USUAL, MIPS_NONE, MIPS_FIRST_FILTER };
static const char *const MIPS[] = {"its own, or box", "none", "box", "kaiser", "lanczos", NULL};
static const MipFilter FILTERS[] = {MIP_FILTER_BOX, MIP_FILTER_KAISER, MIP_FILTER_LANCZOS};

static const char *const SIZE_NAMES[] = {"as it is",
                                         "50%",
                                         "25%",
                                         "a power of two",
                                         "whole blocks",
                                         "4096 at most",
                                         "2048 at most",
                                         "1024 at most",
                                         "512 at most",
                                         "256 at most",
                                         NULL};
static const Sizing SIZES[] = {{0},
                               {SIZING_PERCENT, .percent = 50},
                               {SIZING_PERCENT, .percent = 25},
                               {.rule = SIZING_POW2},
                               {.rule = SIZING_MULT4},
                               {.longest = 4096},
                               {.longest = 2048},
                               {.longest = 1024},
                               {.longest = 512},
                               {.longest = 256}};

static const char *const *format_names(void) {
    static const char *names[FORMAT_COUNT + 2] = {"the file's own"};
    const char *const *options = writable_format_options();
    for (size_t i = 0; options[i]; i++) {
        names[i + 1] = options[i];
    }
    return names;
}

const char *const *choice_names(ChoiceField field) {
    switch (field) {
    case CHOICE_TYPE: return TYPE_NAMES;
    case CHOICE_FORMAT: return format_names();
    case CHOICE_EFFORT: return EFFORT_NAMES;
    case CHOICE_USAGE: return USAGES;
    case CHOICE_SIZE: return SIZE_NAMES;
    case CHOICE_MIPS: return MIPS;
    default: return NULL;
    }
}

Container recipe_container(const Recipe *recipe) {
    Container container = CONTAINER_DDS;
    container_for_path(recipe->output, &container, &(Error){0});
    return container;
}

static int32_t size_index(const Sizing *sizing) {
    for (int32_t i = 0; i < (int32_t)G_N_ELEMENTS(SIZES); i++) {
        if (SIZES[i].rule == sizing->rule && SIZES[i].percent == sizing->percent &&
            SIZES[i].longest == sizing->longest) {
            return i;
        }
    }
    return -1;
}

int32_t choice_in(const Recipe *recipe, ChoiceField field) {
    int32_t index = 0;
    switch (field) {
    case CHOICE_TYPE: return (int32_t)recipe_container(recipe);
    case CHOICE_FORMAT:
        if (recipe->format && recipe->format->option) {
            text_to_choice(recipe->format->option, format_names(), &index, &(Error){0});
        }
        return index;
    case CHOICE_EFFORT: return (int32_t)recipe->effort;
    case CHOICE_USAGE: return recipe->usage + 1;
    case CHOICE_SIZE: return size_index(&recipe->sizing);
    case CHOICE_MIPS:
        if (recipe->rebuild_mips) {
            text_to_choice(MIP_FILTER_NAMES[recipe->mip_filter], MIPS, &index, &(Error){0});
        }
        return recipe->most_levels == 1 ? MIPS_NONE : index;
    case CHOICE_COVERAGE: return (int32_t)lroundf(100 * recipe->keep_coverage);
    case CHOICE_PADDING: return recipe->pad_edges;
    default: return recipe->flip_green;
    }
}

static const WritableFormat *format_of(int32_t index) {
    return index > 0 ? writable_format_parse(format_names()[index], &(Error){0}) : NULL;
}

static void write_choice(Recipe *recipe, ChoiceField field, int32_t value) {
    switch (field) {
    case CHOICE_FORMAT: recipe->format = format_of(value); break;
    case CHOICE_EFFORT: recipe->effort = (Effort)value; break;
    case CHOICE_USAGE: recipe->usage = value - 1; break;
    case CHOICE_SIZE: recipe->sizing = SIZES[value]; break;
    case CHOICE_MIPS:
        recipe->most_levels = value == MIPS_NONE;
        recipe->rebuild_mips = value >= MIPS_FIRST_FILTER;
        recipe->mip_filter = FILTERS[MAX(value - MIPS_FIRST_FILTER, 0)];
        break;
    case CHOICE_COVERAGE: recipe->keep_coverage = (float)value / 100; break;
    case CHOICE_PADDING: recipe->pad_edges = value; break;
    case CHOICE_GREEN: recipe->flip_green = value; break;
    default: break; // the type is in the output's name
    }
}

static void set(Choices *choices, ChoiceField field, int32_t value) {
    choices->is_made[field] = true;
    choices->values[field] = value;
}

void choices_make(Choices *choices, const Recipe *recipe, ChoiceField field, int32_t value) {
    const WritableFormat *format = field == CHOICE_FORMAT ? format_of(value) : recipe->format;
    const Container container = field == CHOICE_TYPE ? (Container)value : recipe_container(recipe);
    set(choices, field, value);
    if (format && !container_holds(container, format->format)) {
        const Container fitting =
            container_holds(CONTAINER_DDS, format->format) ? CONTAINER_DDS : CONTAINER_KTX2;
        set(choices, field == CHOICE_TYPE ? CHOICE_FORMAT : CHOICE_TYPE,
            field == CHOICE_TYPE ? 0 : (int32_t)fitting);
    }
}

void choices_name(Choices *choices, const Recipe *recipe, const char *typed) {
    g_autofree char *name = g_strstrip(g_strdup(typed));
    g_autofree char *folder = g_path_get_dirname(recipe->output);
    g_autofree char *home = folder_of_user(FOLDER_HOME);
    g_autofree char *path =
        g_str_has_prefix(name, "~/") ? path_join(home, name + 2) : path_join(folder, name);
    Container container;
    const bool has_type = container_for_path(path, &container, &(Error){0});
    g_autofree char *stem = has_type ? path_without_extension(path) : g_strdup(path);
    choices->stem = name[0] ? text_intern(stem) : NULL;
    if (has_type && container != recipe_container(recipe)) {
        choices_make(choices, recipe, CHOICE_TYPE, (int32_t)container);
    }
}

const char *recipe_output_with(const Recipe *recipe, const char *suffix) {
    g_autofree char *stem = path_without_extension(recipe->output);
    g_autofree char *output = g_strconcat(stem, suffix, strrchr(recipe->output, '.'), NULL);
    return text_intern(output);
}

Recipe choices_apply(const Choices *choices, Recipe recipe) {
    for (ChoiceField field = 0; field < CHOICE_COUNT; field++) {
        if (choices->is_made[field]) {
            write_choice(&recipe, field, choices->values[field]);
        }
    }
    const Container container = choices->is_made[CHOICE_TYPE]
                                    ? (Container)choices->values[CHOICE_TYPE]
                                    : recipe_container(&recipe);
    if (container_is_picture(container)) {
        write_choice(&recipe, CHOICE_MIPS, MIPS_USUAL);
        recipe.keep_coverage = 0;
    }
    g_autofree char *stem =
        choices->stem ? g_strdup(choices->stem) : path_without_extension(recipe.output);
    g_autofree char *output = g_strconcat(stem, container_extension(container), NULL);
    recipe.output = text_intern(output);
    if (!choices->stem && file_is_same(recipe.output, recipe.paths[0])) {
        recipe.output = recipe_output_with(&recipe, FIXED_MARK);
    }
    return recipe;
}

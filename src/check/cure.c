#include "check/cure.h"

#include "check/cutout.h"
#include "image/convert.h"
#include "prepare/recipe.h"

// NULL leaves it to convert.
static const WritableFormat *kept_format(const Specimen *specimen) {
    const PixelFormat format = specimen->file->format;
    // BC1 can hold only black under alpha 0.
    if (format == FORMAT_BC1 && image_is_translucent(specimen->whole)) {
        return writable_format(FORMAT_BC3);
    }
    const WritableFormat *own = format_is_compressed(format) ? writable_format(format) : NULL;
    return own && own->option ? own : NULL;
}

static Recipe plain_copy(const Specimen *specimen) {
    const Usage usage = specimen->image.usage;
    Recipe recipe = recipe_for_file(specimen->file->path, NULL);
    recipe.format = kept_format(specimen);
    recipe.usage = usage == USAGE_COLOR ? USAGE_UNSTATED : (int32_t)usage;
    return recipe;
}

// `extension` is for a source that is no DDS, KTX or ASTC file.
static char *command_for(const Specimen *specimen, Recipe recipe, const char *extension) {
    const Image *whole = specimen->whole;
    const bool is_for_gpu = is_gpu_container(whole);
    if (whole->volume) {
        return NULL;
    }
    if (is_for_gpu) {
        extension = strcmp(whole->origin.container, "DDS") == 0 ? ".dds" : ".ktx2";
    } else if (whole->format == FORMAT_RGBA32F && strcmp(extension, ".png") == 0) {
        extension = ".exr";
    }
    const char *path = specimen->file->path;
    g_autofree char *name = g_path_get_basename(path);
    const char *dot = strrchr(name, '.');
    const size_t stem = strlen(path) - (dot ? strlen(dot) : 0);
    g_autofree char *output = g_strdup_printf("%.*s-fixed%s", (int)stem, path, extension);
    recipe.output = output;
    return recipe_command(&recipe);
}

char *cure_by_padding(const Specimen *specimen) {
    Recipe recipe = plain_copy(specimen);
    recipe.pad_edges = true;
    return command_for(specimen, recipe, ".png");
}

char *cure_by_format(const Specimen *specimen, PixelFormat format) {
    Recipe recipe = plain_copy(specimen);
    recipe.format = writable_format(format);
    return command_for(specimen, recipe, ".png");
}

char *cure_by_dropping_alpha(const Specimen *specimen) {
    Recipe recipe = plain_copy(specimen);
    g_strlcpy(recipe.swizzle, "rgb1", sizeof recipe.swizzle);
    recipe.alpha = ALPHA_IS_DATA;
    return command_for(specimen, recipe, ".png");
}

char *cure_by_resizing(const Specimen *specimen) {
    Recipe recipe = plain_copy(specimen);
    recipe.sizing.rule = SIZING_MULT4;
    return command_for(specimen, recipe, ".png");
}

char *cure_by_new_mips(const Specimen *specimen) {
    const Image *image = &specimen->image;
    const float cutoff = specimen->options->alpha_cutoff;
    const bool thins = thinnest_level(image, cutoff) || thinnest_level(&specimen->rebuilt, cutoff);
    Recipe recipe = plain_copy(specimen);
    recipe.keep_coverage = thins ? cutoff : 0;
    recipe.rebuild_mips = !thins;
    recipe.pad_edges = image->usage == USAGE_COLOR && image_is_translucent(image);
    return command_for(specimen, recipe, ".dds");
}

#include "check/cure.h"

#include "base/text.h"
#include "check/atlas.h"
#include "check/cutout.h"
#include "material/map_name.h"
#include "os/path.h"

Recipe cure_start(const Specimen *specimen) {
    const Image *whole = &specimen->file->image;
    const Purpose *purpose = &specimen->purpose;
    const Usage usage = specimen->image.usage;
    Recipe recipe = recipe_for_file(specimen->file->dossier->path, NULL);
    // As normals, X and Y would be moved from where the engine looks for them.
    const bool is_packed = usage == USAGE_NORMAL && strchr(specimen->glance->normal_layout, 'a');
    recipe.usage = is_packed                                             ? USAGE_DATA
                   : usage == USAGE_COLOR && whole->usage == USAGE_COLOR ? USAGE_UNSTATED
                                                                         : (int32_t)usage;
    if (usage == USAGE_COLOR && specimen->file->is_translucent &&
        !purpose_may_have_opacity(purpose)) {
        recipe.alpha = ALPHA_IS_DATA;
    }
    if (whole->origin.fixes_levels &&
        whole->levels < full_level_count(whole->width, whole->height)) {
        recipe.most_levels = whole->levels;
    }
    return recipe;
}

Recipe cure_start_padded(const Specimen *specimen) {
    Recipe recipe = cure_start(specimen);
    recipe.pad_edges =
        specimen->file->is_translucent && purpose_may_have_opacity(&specimen->purpose);
    // BC1 can hold only black under alpha 0.
    if (recipe.pad_edges && specimen->file->format == FORMAT_BC1) {
        recipe.format = writable_format(FORMAT_BC3);
    }
    return recipe;
}

Recipe cure_start_with_new_mips(const Specimen *specimen) {
    Recipe recipe = cure_start_padded(specimen);
    const bool thins = cutout_thinnest_level(specimen, false).level > 0 ||
                       cutout_thinnest_level(specimen, true).level > 0;
    recipe.keep_coverage = thins ? specimen->purpose.alpha_cutoff : 0;
    recipe.rebuild_mips = !thins;
    // Coarser blocks smooth away the few texels that keep the coverage, and so does BC7, which fits
    // alpha together with colour.
    const PixelFormat format = specimen->file->format;
    if (thins && (format == FORMAT_BC7 || format_is_astc(format))) {
        recipe.format = writable_format(format == FORMAT_BC7 ? FORMAT_BC3 : FORMAT_ASTC_4X4);
        recipe.effort = format == FORMAT_BC7 ? EFFORT_FAST : EFFORT_BEST;
    }
    recipe.most_levels = recipe.most_levels > 1 ? recipe.most_levels : 0;
    const uint32_t mixed =
        atlas_first_straddling_level(&specimen->image, specimen->policy->atlas_cell);
    if (mixed > 0 && (recipe.most_levels == 0 || mixed < recipe.most_levels)) {
        recipe.most_levels = mixed;
    }
    return recipe;
}

static const char *extension_for(const Image *image, const Recipe *recipe) {
    if (is_gpu_container(image)) {
        return strcmp(image->origin.container, "DDS") == 0 ? ".dds" : ".ktx2";
    }
    return recipe_replaces_mips(recipe)      ? ".dds"
           : image->format == FORMAT_RGBA32F ? ".exr"
                                             : ".png";
}

void cure_offer_as(const Specimen *specimen, Recipe recipe, const char *name, Finding *finding) {
    const Exhibit *file = specimen->file;
    if (file->image.volume) {
        return;
    }
    if (recipe.pad_edges || recipe_replaces_mips(&recipe) || recipe.sizing.rule ||
        recipe.sizing.longest) {
        const bool is_sprite = specimen->purpose.role == TEXTURE_SPRITE;
        recipe.wrap_u = is_sprite ? WRAP_CLAMP : specimen->purpose.wraps[0];
        recipe.wrap_v = is_sprite ? WRAP_CLAMP : specimen->purpose.wraps[1];
    }
    const char *path = file->dossier->path;
    g_autofree char *own_name = g_path_get_basename(path);
    g_autofree char *stem = path_without_extension(name ? name : own_name);
    g_autofree char *output =
        g_strdup_printf("%.*s%s" FIXED_MARK "%s", (int)(strlen(path) - strlen(own_name)), path,
                        stem, extension_for(&file->image, &recipe));
    recipe.output = text_intern(output);
    finding->cure = g_memdup2(&recipe, sizeof recipe);
    finding->command = file->dossier->embedded ? NULL : recipe_command(&recipe);
}

void cure_offer(const Specimen *specimen, Recipe recipe, Finding *finding) {
    cure_offer_as(specimen, recipe, NULL, finding);
}

void cure_offer_resizing(const Specimen *specimen, Sizing sizing, Finding *finding) {
    const Extent size = {specimen->image.width, specimen->image.height};
    finding->extent = (double)size.width * size.height;
    finding_add_figure(finding, "width", size.width);
    finding_add_figure(finding, "height", size.height);
    Recipe cure = cure_start(specimen);
    cure.sizing = sizing;
    cure_offer(specimen, cure, finding);
}

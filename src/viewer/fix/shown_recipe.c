#include "viewer/fix/shown_recipe.h"

#include "base/text.h"
#include "os/data_dir.h"
#include "os/file.h"
#include "os/path.h"

#include <string.h>

typedef struct ImageSeat {
    const Material *material; // NULL for an image in no slot, such as a sky
    SlotKind kind;
    const Texture *texture; // NULL where nothing draws it
} ImageSeat;

static ImageSeat find_seat(const Variant *variant, const char *image) {
    for (uint32_t i = 0; i < variant->scene->materials->len; i++) {
        const Material *material = scene_material(variant->scene, i);
        for (SlotKind kind = 0; kind < SLOT_COUNT; kind++) {
            if (material->slots[kind].image == image) {
                return (ImageSeat){material, kind, variant->textures[i].slots[kind]};
            }
        }
    }
    return (ImageSeat){0};
}

// A picture is shown as colour whatever it holds, and must not be labelled so for that.
static int32_t usage_of(ImageSeat seat, const Request *request, const Assessment *assessment) {
    if (request->usage != UNSET && seat.kind == SLOT_COLOR) {
        return request->usage;
    }
    const Usage usage = assessment                  ? texture_role_usage(assessment->role)
                        : seat.kind == SLOT_NORMALS ? USAGE_NORMAL
                                                    : USAGE_COLOR;
    return usage == USAGE_COLOR ? USAGE_UNSTATED : (int32_t)usage;
}

static void take_material(Recipe *recipe, ImageSeat seat, const Request *request,
                          bool looks_green_down) {
    const Material *material = seat.material;
    const Texture *texture = seat.texture;
    const bool has_opacity = seat.kind == SLOT_COLOR && texture && texture->translucent &&
                             (recipe->usage == USAGE_UNSTATED || recipe->usage == USAGE_COLOR);
    // A file's own blocks are drawn as they are, and the image view keeps to the stored texels.
    recipe->pad_edges = has_opacity && material->pad_edges && material->blend != BLEND_OPAQUE &&
                        request->view != VIEW_IMAGE &&
                        (recipe->format || !format_is_compressed(texture->format));
    recipe->keep_coverage = has_opacity ? material->keep_coverage : 0;
    recipe->rebuild_mips = material->mip_filter_given;
    recipe->mip_filter =
        material->mip_filter == MIP_FILTER_DRIVER ? MIP_FILTER_BOX : material->mip_filter;
    recipe->flip_green = seat.kind == SLOT_NORMALS &&
                         (material->normal_green == NORMAL_GREEN_DOWN ||
                          (material->normal_green == NORMAL_GREEN_AUTO && looks_green_down));
    if (recipe->pad_edges || recipe->mip_filter != MIP_FILTER_BOX) {
        recipe->wrap_u = material_sampling(material, seat.kind)->wrap_u;
        recipe->wrap_v = material_sampling(material, seat.kind)->wrap_v;
    }
    if (request_find_override(request, setting_find("profile", &(Error){0}))) {
        recipe->profile = material->profile;
    }
}

bool shown_looks_green_down(const Stage *stage, const char *image) {
    const Texture *texture = find_seat(&stage->variants[0], image).texture;
    return texture && texture->looks_green_down;
}

Recipe recipe_for_shown(const Stage *stage, const Request *request, const char *image,
                        const Assessment *assessment, bool looks_green_down) {
    const ImageSeat seat = find_seat(&stage->variants[0], image);
    Recipe recipe = recipe_for_file(image, NULL);
    recipe.usage = usage_of(seat, request, assessment);
    recipe.format = request_format(request, request->variant_count - 1);
    if (seat.material) {
        take_material(&recipe, seat, request, looks_green_down);
    }
    const bool wants_ktx = recipe.format ? !container_holds(CONTAINER_DDS, recipe.format->format)
                                         : file_has_extension(image, ".ktx2") ||
                                               file_has_extension(image, ".ktx") ||
                                               file_has_extension(image, ".astc");
    // An image inside a model is named as "robot.glb#0".
    g_autofree char *stem = path_without_extension(image);
    const char *number = stage_embedded(stage, image) ? strrchr(image, '#') : NULL;
    g_autofree char *output = g_strconcat(stem, number ? "-" : "", number ? number + 1 : "",
                                          wants_ktx ? ".ktx2" : ".dds", NULL);
    recipe.output = text_intern(output);
    return recipe;
}

void recipe_place_output(Recipe *recipe) {
    g_autofree char *shipped = data_path("");
    if (g_str_has_prefix(recipe->output, shipped)) {
        g_autofree char *name = g_path_get_basename(recipe->output);
        recipe->output = text_intern(name);
    }
}

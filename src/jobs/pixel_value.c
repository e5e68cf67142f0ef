#include "jobs/pixel_value.h"

static bool load_stored(const Stage *stage, Recipe recipe, const Listener *listener,
                        StoredImage *stored) {
    Error error;
    recipe.profile = PROFILE_IGNORE;
    const bool is_read =
        stored_image_load(&recipe, stage_embedded(stage, recipe.paths[0]), stored, &error);
    if (!is_read) {
        listener_warn(listener, "no value is given for %s", error.text);
    }
    return is_read;
}

// A texture that was made smaller to fit has other texels than its file.
static int32_t texel_in_file(int32_t texel, uint32_t shown, uint32_t stored) {
    return (int32_t)((texel + 0.5) * stored / shown);
}

static bool is_on_texel(const Lookup *lookup) {
    return lookup->is_made && MIN(lookup->texel[0], lookup->texel[1]) >= 0;
}

// For all the slots that have the image of `first`.
static void read_slots(const Stage *stage, uint32_t variant, SlotKind first,
                       const Listener *listener, PixelReport *report) {
    Recipe recipe = recipe_for_pixels(report->images[first]);
    recipe.most_levels = 1;
    ImagePart surface = {0};
    if (first == SLOT_COLOR) {
        surface = (ImagePart){.layer = stage->request.layer, .face = stage->request.face};
    }
    recipe.format = first == SLOT_HEIGHT ? NULL : request_format(&stage->request, variant);
    recipe.layer = surface.layer;
    recipe.face = 0;
    g_auto(StoredImage) stored = {0};
    if (!load_stored(stage, recipe, listener, &stored)) {
        return;
    }
    const Image *image = &stored.numbers;
    surface.layer = MIN(surface.layer, image->layers - 1);
    surface.face = MIN(surface.face, image->faces - 1);
    for (SlotKind kind = first; kind < SLOT_COUNT; kind++) {
        const Lookup *lookup = &report->explanation.slots[kind];
        if (report->images[kind] == recipe.paths[0] && is_on_texel(lookup)) {
            const TexelSpot spot = {
                surface,
                .texel = {texel_in_file(lookup->texel[0], lookup->size[0], image->width),
                          texel_in_file(lookup->texel[1], lookup->size[1], image->height)}};
            report->values[kind] = spot_value(&stored, &spot);
            report->has_value[kind] = true;
        }
    }
}

static bool find_in_levels(const FlatView *view, const Target *target, uint32_t x, uint32_t y,
                           TexelSpot *spot) {
    const Image shape = {.width = view->faces[0]->width, .height = view->faces[0]->height};
    for (uint32_t i = 0; i < view->face_count * view->faces[0]->levels; i++) {
        const ImagePart surface = {.level = i / view->face_count, .face = i % view->face_count};
        const FlatPlace place = flat_level_place(view, target, surface.face, surface.level);
        if (spot_in_place(&shape, surface, place, x, y, spot)) {
            return true;
        }
    }
    return false;
}

static bool find_in_tiles(const FlatView *view, const Target *target, const Sampling *sampling,
                          uint32_t x, uint32_t y, TexelSpot *spot) {
    if (!spot_in_place(&(Image){0}, (ImagePart){0}, flat_tiled_place(view, target), x, y, spot)) {
        return false;
    }
    spot->uv[0] = 3 * spot->uv[0] - 1;
    spot->uv[1] = 3 * spot->uv[1] - 1;
    spot->texel[0] = wrap_texel((float)spot->uv[0], view->faces[0]->width, sampling->wrap_u);
    spot->texel[1] = wrap_texel((float)spot->uv[1], view->faces[0]->height, sampling->wrap_v);
    return true;
}

// For the levels and the tiles, which show the GPU's own texture.
static void read_texture(const Canvas *canvas, const Stage *stage, const Shot *shot,
                         const ViewPlan *plan, PixelReport *report) {
    const uint32_t x = plan->explained[0], y = plan->explained[1];
    const uint32_t index = canvas_variant_at(canvas, stage, shot, x);
    const Variant *variant = &stage->variants[index];
    const Recipe *recipe = &variant->asset->recipe;
    const FlatView view = canvas_flat_view(canvas, stage, shot, index);
    const Material *material = scene_material(variant->scene, variant->material);
    TexelSpot *spot = &report->spot;
    if (!(view.tiled ? find_in_tiles(&view, canvas->target, material_sampling(material, SLOT_COLOR),
                                     x, y, spot)
                     : find_in_levels(&view, canvas->target, x, y, spot))) {
        return;
    }
    report->images[SLOT_COLOR] = recipe->paths[0];
    spot->surface.layer = recipe->layer;
    spot->surface.face = view.tiled ? recipe->face : spot->surface.face;
    g_auto(StoredImage) stored = {0};
    if (!load_stored(stage, *recipe, plan->listener, &stored)) {
        return;
    }
    const Image *image = &stored.numbers;
    TexelSpot in_file = *spot;
    // Levels that were too large to show.
    in_file.surface.level += full_level_count(image->width, image->height) -
                             full_level_count(view.faces[0]->width, view.faces[0]->height);
    in_file.surface.layer = recipe->format ? 0 : recipe->layer;
    // The mips of a volume's slice are in no file.
    const bool is_stored = in_file.surface.level < (image->volume ? 1 : image->levels);
    report->has_value[SLOT_COLOR] = is_stored && MIN(spot->texel[0], spot->texel[1]) >= 0;
    if (report->has_value[SLOT_COLOR]) {
        const uint32_t level = in_file.surface.level;
        in_file.texel[0] = MIN(in_file.texel[0], (int32_t)level_extent(image->width, level) - 1);
        in_file.texel[1] = MIN(in_file.texel[1], (int32_t)level_extent(image->height, level) - 1);
        report->values[SLOT_COLOR] = spot_value(&stored, &in_file);
    }
}

bool pixel_explain_fully(const Canvas *canvas, const Stage *stage, const Shot *shot,
                         const ViewPlan *plan, PixelReport *report, Error *error) {
    const uint32_t x = plan->explained[0], y = plan->explained[1];
    const uint32_t variant = canvas_variant_at(canvas, stage, shot, x);
    if (!view_is_flat(stage->request.view)) {
        const bool is_explained = canvas_explain(canvas, stage, shot, x, y, report, error);
        for (SlotKind kind = 0; is_explained && kind < SLOT_COUNT; kind++) {
            if (report->images[kind] && !report->has_value[kind] &&
                is_on_texel(&report->explanation.slots[kind])) {
                read_slots(stage, variant, kind, plan->listener, report);
            }
        }
        return is_explained;
    }
    *report = (PixelReport){.variant = stage->request.compared_values[variant], .is_flat = true};
    if (stage->request.view != VIEW_IMAGE) {
        read_texture(canvas, stage, shot, plan, report);
        return true;
    }
    const Plate *plate = shot_plate(shot, stage, variant);
    const Arrangement arrangement =
        shot_arrangement(shot, stage, variant, canvas->size.width, canvas->size.height);
    if (arrangement_find(&arrangement, x, y, &report->spot)) {
        report->images[SLOT_COLOR] = plate->name;
        report->values[SLOT_COLOR] = spot_value(&plate->stored, &report->spot);
        report->has_value[SLOT_COLOR] = true;
    }
    return true;
}

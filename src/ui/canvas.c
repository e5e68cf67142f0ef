#include "ui/canvas.h"

#include "ui/labels.h"

void canvas_clear(Canvas *canvas) {
    g_clear_pointer(&canvas->target, target_destroy);
    g_clear_pointer(&canvas->overlay, overlay_destroy);
    g_clear_pointer(&canvas->flat, flat_destroy);
    g_clear_pointer(&canvas->patcher, patcher_destroy);
}

bool canvas_resize(Canvas *canvas, TargetDesc size, Error *error) {
    canvas->size = size;
    return target_fit(&canvas->target, size, error);
}

Overlay *canvas_overlay(Canvas *canvas, Error *error) {
    if (!canvas->overlay) {
        canvas->overlay = overlay_create(canvas->programs, error);
    }
    if (canvas->overlay) {
        overlay_set_scale(canvas->overlay, canvas->scale);
    }
    return canvas->overlay;
}

Patcher *canvas_patcher(Canvas *canvas, Error *error) {
    if (!canvas->patcher) {
        canvas->patcher = patcher_create(canvas->programs, error);
    }
    return canvas->patcher;
}

Box canvas_box(const Canvas *canvas) {
    return (Box){0, 0, (float)canvas->size.width / canvas->scale,
                 (float)canvas->size.height / canvas->scale};
}

static int32_t left_edge(const Canvas *canvas, const Stage *stage, const Shot *shot,
                         uint32_t variant) {
    const double share = variant < stage->request.variant_count ? shot->edges[variant] : 1;
    return (int32_t)lround(share * canvas->size.width);
}

Rect canvas_region(const Canvas *canvas, const Stage *stage, const Shot *shot, uint32_t variant) {
    const int32_t left = left_edge(canvas, stage, shot, variant);
    return (Rect){left, 0, left_edge(canvas, stage, shot, variant + 1) - left,
                  (int32_t)canvas->size.height};
}

FlatView canvas_flat_view(const Canvas *canvas, const Stage *stage, const Shot *shot,
                          uint32_t variant) {
    const Asset *asset = stage->variants[variant].asset;
    const bool tiled = stage->request.view == VIEW_TILED;
    return (FlatView){
        .faces = (const Texture *const *)asset->textures + (tiled ? asset->recipe.face : 0),
        .face_count = tiled ? 1 : asset->texture_count,
        .tiled = tiled,
        .sampler = stage->variants[variant].sampler,
        .camera = shot->flat,
        .background = stage->content->scene->background,
        .exposure = shot->frame.exposure,
        .region = canvas_region(canvas, stage, shot, variant),
    };
}

static bool is_in_sight(FlatPlace place, Rect region) {
    return place.x < region.x + region.width && place.x + place.width > region.x &&
           place.y < region.y + region.height && place.y + place.height > region.y;
}

static bool draw_plate(Canvas *canvas, const Stage *stage, const Shot *shot, uint32_t variant,
                       FrameStats *stats, Error *error) {
    Patcher *patcher = canvas_patcher(canvas, error);
    if (!patcher) {
        return false;
    }
    Plate *plate = shot_plate(shot, stage, variant);
    const Arrangement arrangement =
        shot_arrangement(shot, stage, variant, canvas->size.width, canvas->size.height);
    const Rect region = canvas_region(canvas, stage, shot, variant);
    const bool is_hdr = stored_image_colors(&plate->stored)->format == FORMAT_RGBA32F &&
                        shot->inspection.channel != CHANNEL_A;
    target_fill(canvas->target, region, stage->content->scene->background);
    patcher_begin(patcher, canvas->target, region);
    bool drawn = true;
    for (uint32_t i = 0; drawn && i < arrangement.count; i++) {
        Patch patch = {.place = arrangement_place(&arrangement, i),
                       .channel = shot->inspection.channel,
                       .backdrop = shot->inspection.backdrop,
                       .stops = plate->is_difference ? shot->apart_stops
                                : is_hdr             ? shot->frame.exposure
                                                     : 0,
                       .scale = canvas->scale};
        drawn = !is_in_sight(patch.place, region) ||
                (plate_dress(plate, arrangement_surface(&arrangement, i), &patch, error) &&
                 patcher_draw(patcher, &patch, stats, error));
    }
    return patcher_end(patcher, drawn, error);
}

static bool draw_variant(Canvas *canvas, const Stage *stage, const Shot *shot, uint32_t variant,
                         FrameStats *stats, Error *error) {
    Frame frame = shot->frame;
    frame.region = canvas_region(canvas, stage, shot, variant);
    if (frame.region.width == 0) {
        return true;
    }
    if (!view_is_flat(stage->request.view)) {
        frame.view = stage->request.view;
        frame.checkerboard = stage->checkerboard;
        return frame_draw(stage->variants[variant].world, &frame, canvas->target, stats, error);
    }
    if (stage->request.view == VIEW_IMAGE) {
        return draw_plate(canvas, stage, shot, variant, stats, error);
    }
    if (!canvas->flat) {
        canvas->flat = flat_create(canvas->programs, error);
    }
    const FlatView view = canvas_flat_view(canvas, stage, shot, variant);
    return canvas->flat && flat_draw(canvas->flat, &view, canvas->target, stats, error);
}

static bool draw_labels(Canvas *canvas, const Stage *stage, const Shot *shot, Error *error) {
    const Request *request = &stage->request;
    if (shot->stand_in || !labels_are_needed(request, canvas_box(canvas))) {
        return true;
    }
    Overlay *overlay = canvas_overlay(canvas, error);
    if (!overlay) {
        return false;
    }
    Labelled picture = {.stage = stage, .target = canvas->target, .scale = canvas->scale};
    for (uint32_t i = 0; i < request->variant_count; i++) {
        picture.regions[i] = canvas_region(canvas, stage, shot, i);
        if (request->view == VIEW_LEVELS) {
            picture.levels[i] = canvas_flat_view(canvas, stage, shot, i);
        }
    }
    labels_add(&picture, overlay, canvas_box(canvas));
    return overlay_draw(overlay, canvas->target, error);
}

bool canvas_draw(Canvas *canvas, const Stage *stage, const Shot *shot, FrameStats *stats,
                 Error *error) {
    for (uint32_t i = 0; i < stage->request.variant_count; i++) {
        if (!draw_variant(canvas, stage, shot, i, stats, error)) {
            return false;
        }
    }
    return draw_labels(canvas, stage, shot, error);
}

uint32_t canvas_variant_at(const Canvas *canvas, const Stage *stage, const Shot *shot, uint32_t x) {
    uint32_t index = stage->request.variant_count - 1;
    while (index > 0 && (int32_t)x < left_edge(canvas, stage, shot, index)) {
        index--;
    }
    return index;
}

bool canvas_explain(const Canvas *canvas, const Stage *stage, const Shot *shot, uint32_t x,
                    uint32_t y, PixelReport *report, Error *error) {
    const uint32_t index = canvas_variant_at(canvas, stage, shot, x);
    const Variant *variant = &stage->variants[index];
    *report = (PixelReport){.variant = stage->request.compared_values[index]};
    if (!frame_explain(variant->world, &shot->frame, canvas->size.width, canvas->size.height, x, y,
                       &report->explanation, error)) {
        return false;
    }
    if (report->explanation.hit) {
        const Scene *scene = variant->scene;
        const Material *material =
            scene_material(scene, scene_object(scene, report->explanation.object)->material);
        report->material = material->name;
        for (SlotKind kind = 0; kind < SLOT_COUNT; kind++) {
            report->images[kind] = material->slots[kind].image;
        }
        if (material->terrain) {
            report->images[SLOT_COLOR] = scene->terrain.layers[0].texture;
        }
    }
    return true;
}

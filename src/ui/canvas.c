#include "ui/canvas.h"

#include "ui/labels.h"

void canvas_clear(Canvas *canvas) {
    g_clear_pointer(&canvas->target, target_destroy);
    g_clear_pointer(&canvas->overlay, overlay_destroy);
    g_clear_pointer(&canvas->flat, flat_destroy);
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

Box canvas_box(const Canvas *canvas) {
    return (Box){0, 0, (float)canvas->size.width / canvas->scale,
                 (float)canvas->size.height / canvas->scale};
}

static int32_t left_edge(const Canvas *canvas, const Stage *stage, const Shot *shot,
                         uint32_t variant) {
    const double share = variant < stage->request.variant_count ? shot->edges[variant] : 1;
    return (int32_t)lround(share * canvas->size.width);
}

// The strip of the target that shows a variant.
static Rect region_of(const Canvas *canvas, const Stage *stage, const Shot *shot,
                      uint32_t variant) {
    const int32_t left = left_edge(canvas, stage, shot, variant);
    return (Rect){left, 0, left_edge(canvas, stage, shot, variant + 1) - left,
                  (int32_t)canvas->size.height};
}

// For a variant that has a texture.
static FlatView flat_view_of(const Canvas *canvas, const Stage *stage, const Shot *shot,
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
        .region = region_of(canvas, stage, shot, variant),
    };
}

static bool draw_variant(Canvas *canvas, const Stage *stage, const Shot *shot, uint32_t variant,
                         FrameStats *stats, Error *error) {
    Frame frame = shot->frame;
    frame.region = region_of(canvas, stage, shot, variant);
    if (frame.region.width == 0) {
        return true;
    }
    if (!view_is_flat(stage->request.view)) {
        frame.view = stage->request.view;
        frame.checkerboard = stage->checkerboard;
        return frame_draw(stage->variants[variant].world, &frame, canvas->target, stats, error);
    }
    if (!canvas->flat) {
        canvas->flat = flat_create(canvas->programs, error);
    }
    const FlatView view = flat_view_of(canvas, stage, shot, variant);
    return canvas->flat && flat_draw(canvas->flat, &view, canvas->target, stats, error);
}

static bool draw_labels(Canvas *canvas, const Stage *stage, const Shot *shot, Error *error) {
    const Request *request = &stage->request;
    if (!labels_are_needed(request, canvas_box(canvas))) {
        return true;
    }
    Overlay *overlay = canvas_overlay(canvas, error);
    if (!overlay) {
        return false;
    }
    Labelled picture = {.stage = stage, .target = canvas->target, .scale = canvas->scale};
    for (uint32_t i = 0; i < request->variant_count; i++) {
        picture.regions[i] = region_of(canvas, stage, shot, i);
        if (request->view == VIEW_LEVELS) {
            picture.levels[i] = flat_view_of(canvas, stage, shot, i);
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

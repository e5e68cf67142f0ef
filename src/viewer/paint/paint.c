#include "prepare/pixels.h"
#include "terrain/plan.h"
#include "viewer/viewer.h"

bool painter_start(Painter *painter, const char *brush, Error *error) {
    painter->bake_size = PLAN_DEFAULT_SIZE;
    painter->brush = (Brush){.strength = 0.7F, .tip = brush ? &painter->tip : NULL};
    return !brush || (pixels_load(brush, &painter->tip, error) &&
                      (brush_tip_prepare(&painter->tip, error) || FAIL_IN(error, "%s", brush)));
}

void painter_clear(Painter *painter) {
    g_clear_pointer(&painter->painting, painting_destroy);
    baked_view_clear(&painter->baked);
    image_clear(&painter->tip);
}

static const char EXAMPLE_IS_KEPT[] = "an example is never saved over. For a map of your own, run "
                                      "mipwalk --new-terrain map.json grass.png rock.png";

void paint_switch_on(Viewer *viewer) {
    Painter *painter = &viewer->painter;
    const Content *content = viewer->stage->content;
    Error error;
    if (!content->terrain) {
        hud_notice(&viewer->hud, "there is no terrain to paint; mipwalk --new-terrain starts one");
        return;
    }
    if (!painter->painting) {
        const Terrain *terrain = &content->terrain->terrain;
        painter->painting = painting_create(content->terrain, &error);
        painter->brush.layer = MIN(1, terrain->layer_count - 1);
        painter->brush.radius = MAX(terrain->size[0], terrain->size[1]) / 24;
    }
    painter->on = painter->painting != NULL;
    if (!painter->on) {
        viewer_complain(viewer, error.text);
    } else if (content->subject.example) {
        hud_notice(&viewer->hud, "paint freely, but %s", EXAMPLE_IS_KEPT);
    }
}

bool paint_save(Viewer *viewer) {
    Painting *painting = viewer->painter.painting;
    Error error;
    if (!painting_is_unsaved(painting)) {
        hud_notice(&viewer->hud, "nothing to save");
        return true;
    }
    if (viewer->stage->content->subject.example ? FAIL(&error, "%s", EXAMPLE_IS_KEPT)
                                                : painting_save(painting, &error)) {
        viewer_forget_complaints(viewer);
        hud_notice(&viewer->hud, "saved");
        return true;
    }
    error_prefix(&error, "the strokes are not saved");
    viewer->hud.notice[0] = 0;
    viewer_complain(viewer, error.text);
    return false;
}

static void upload_changes(Painter *painter, const Content *content) {
    for (uint32_t i = 0; i < content->terrain->terrain.splat_count; i++) {
        const TexelRect changed = painting_take_changes(painter->painting, i);
        if (!texel_rect_is_empty(changed)) {
            const Rect rect = {(int32_t)changed.left, (int32_t)changed.top,
                               (int32_t)(changed.right - changed.left),
                               (int32_t)(changed.bottom - changed.top)};
            texture_update(content->splats[i], &content->terrain->splats[i], rect);
            baked_view_clear(&painter->baked);
        }
    }
}

const Stage *paint_prepare_frame(Viewer *viewer) {
    Painter *painter = &viewer->painter;
    if (painter->painting) {
        upload_changes(painter, viewer->stage->content);
    }
    if (!painter->shows_baked) {
        return viewer->stage;
    }
    Error error;
    const Stage *baked = baked_view_prepare(&painter->baked, viewer->stage, painter->bake_size,
                                            viewer->canvas.programs, &error);
    if (!baked) {
        painter->shows_baked = false;
        viewer_complain(viewer, error.text);
    }
    return baked ? baked : viewer->stage;
}

// Returns whether there was anything to ask.
static bool ask_if_unsaved(Viewer *viewer, Question question) {
    Painter *painter = &viewer->painter;
    if (!painter->painting || !painting_is_unsaved(painter->painting) || painter->may_discard) {
        return false;
    }
    painting_end_stroke(painter->painting);
    painter->stroking = false;
    painter->question = question;
    viewer->dirty = true;
    return true;
}

bool paint_lets_quit(Viewer *viewer) {
    return !ask_if_unsaved(viewer, QUESTION_QUIT);
}

bool paint_lets_replace(Viewer *viewer, const Stage *stage) {
    Painter *painter = &viewer->painter;
    const Content *content = stage->content;
    const bool is_new = !viewer->stage || viewer->stage->content != content;
    // A save may have overtaken the load, which then holds older strokes than the painter does.
    const bool is_stale = !content_is_current(content, &content->subject);
    if (painter->painting && is_new &&
        !(content->terrain && painting_adopt(painter->painting, content->terrain, is_stale))) {
        if (ask_if_unsaved(viewer, QUESTION_REPLACE)) {
            painter->replacement = stage->request;
            return false;
        }
        g_clear_pointer(&painter->painting, painting_destroy);
        painter->on = painter->stroking = false;
    }
    painter->may_discard = false;
    if (painter->painting) {
        painter->brush.layer = MIN(painter->brush.layer, content->terrain->terrain.layer_count - 1);
    }
    if (is_new || viewer->cause == CAUSE_FILE_CHANGED) {
        baked_view_clear(&painter->baked);
    }
    baked_view_release_stage(&painter->baked);
    painter->shows_baked &= content->terrain != NULL;
    return true;
}

bool paint_pick(const Viewer *viewer, float hit[3]) {
    const Box frame = {0, 0, (float)viewer->size.width, (float)viewer->size.height};
    // The cursor stands for the centre of its pixel.
    const float x = floorf(viewer->cursor[0]) + 0.5F, y = floorf(viewer->cursor[1]) + 0.5F;
    if (!viewer->painter.on || view_is_flat(viewer->stage->request.view) ||
        !box_contains(frame, x, y)) {
        return false;
    }
    const Camera *camera = &viewer->shot.frame.camera;
    vec3 direction;
    camera_ray(camera, viewer_aspect(viewer), 2 * x / frame.width - 1, 1 - 2 * y / frame.height,
               direction);
    return ground_pick(&viewer->stage->content->terrain->ground, camera->position, direction, hit);
}

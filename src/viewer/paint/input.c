#include "viewer/viewer.h"

enum { LEAST_BAKE_SIZE = 512, MOST_BAKE_SIZE = 4096 };

#define RADIUS_STEP 1.25F
#define STRENGTH_STEP 0.1F

static void answer(Viewer *viewer, const Event *event) {
    Painter *painter = &viewer->painter;
    const bool save =
        event->control ? event->key == 'S' : event->key == 'Y' || event->key == KEY_ENTER;
    const bool discard = !event->control && event->key == 'N';
    if (!save && !discard && event->key != KEY_ESCAPE) {
        return;
    }
    const Question question = painter->question;
    painter->question = QUESTION_NONE;
    painter->may_discard = discard;
    if (!discard && !(save && paint_save(viewer))) {
        return;
    }
    if (question == QUESTION_QUIT) {
        viewer->quit = true;
    } else {
        viewer->plan.request = painter->replacement;
        viewer_load(viewer, CAUSE_USER);
    }
}

static void choose_layer(Viewer *viewer, uint32_t layer) {
    Error error;
    if (painting_check_layer(viewer->painter.painting, layer, &error)) {
        viewer->painter.brush.layer = layer;
    } else {
        hud_notice(&viewer->hud, "%s", error.text);
    }
}

// From one texel of the splat map to the whole terrain.
static void scale_brush(Viewer *viewer, float factor) {
    const TerrainMaps *maps = viewer->stage->content->terrain;
    const float *size = maps->terrain.size;
    const Image *splat = &maps->splats[0];
    const float texel = MAX(size[0] / (float)splat->width, size[1] / (float)splat->height);
    float *radius = &viewer->painter.brush.radius;
    *radius = fmaxf(fminf(*radius * factor, MAX(size[0], size[1]) / 2), texel);
}

static bool press_brush_key(Viewer *viewer, int32_t key) {
    Brush *brush = &viewer->painter.brush;
    if (key >= '1' && key < '1' + TERRAIN_MAX_LAYERS) {
        choose_layer(viewer, (uint32_t)(key - '1'));
    } else if (key == '[' || key == ']') {
        scale_brush(viewer, key == ']' ? RADIUS_STEP : 1 / RADIUS_STEP);
    } else if (key == '-' || key == '=') {
        const float steps = roundf(brush->strength / STRENGTH_STEP) + (key == '=' ? 1.0F : -1.0F);
        brush->strength = glm_clamp(steps * STRENGTH_STEP, STRENGTH_STEP, 1);
    } else {
        return false;
    }
    return true;
}

static void travel(Viewer *viewer, Travel direction) {
    if (painting_travel(viewer->painter.painting, direction)) {
        viewer->painter.shows_baked = viewer->painter.may_discard = false;
    } else {
        hud_notice(&viewer->hud, "nothing to %s", direction == TRAVEL_UNDO ? "undo" : "redo");
    }
}

static bool press_control_key(Viewer *viewer, const Event *event) {
    if (event->key == 'Z' || event->key == 'Y') {
        travel(viewer, event->key == 'Z' && !event->shift ? TRAVEL_UNDO : TRAVEL_REDO);
    } else if (event->key == 'S' && !event->repeat) {
        paint_save(viewer);
    } else {
        return false;
    }
    return true;
}

static void flip_baked(Viewer *viewer, bool next_size) {
    Painter *painter = &viewer->painter;
    if (next_size) {
        painter->bake_size =
            painter->bake_size < MOST_BAKE_SIZE ? 2 * painter->bake_size : LEAST_BAKE_SIZE;
        baked_view_clear(&painter->baked);
    }
    painter->shows_baked = next_size || !painter->shows_baked;
}

static void end_stroke(Painter *painter) {
    painting_end_stroke(painter->painting);
    painter->stroking = false;
}

static void flip_painting(Viewer *viewer) {
    if (viewer->painter.on) {
        end_stroke(&viewer->painter);
        viewer->painter.on = false;
    } else {
        paint_switch_on(viewer);
    }
}

static bool press_key(Viewer *viewer, const Event *event) {
    Painter *painter = &viewer->painter;
    if (event->control) {
        return painter->painting && press_control_key(viewer, event);
    }
    if (event->repeat && (event->key == 'P' || event->key == 'B')) {
        return false;
    }
    if (event->key == 'P') {
        flip_painting(viewer);
    } else if (event->key == 'B' && viewer->stage->content->terrain) {
        flip_baked(viewer, event->shift);
    } else {
        return painter->on && press_brush_key(viewer, event->key);
    }
    return true;
}

bool paint_takes_key(Viewer *viewer, const Event *event) {
    const bool asking = viewer->painter.question != QUESTION_NONE;
    if (asking && !event->repeat) {
        answer(viewer, event);
    }
    const bool taken = asking || (viewer->stage && press_key(viewer, event));
    viewer->dirty |= taken;
    return taken;
}

static void paint_at_cursor(Viewer *viewer) {
    Painter *painter = &viewer->painter;
    vec3 hit;
    Error error;
    if (!paint_pick(viewer, hit)) {
        painting_lift(painter->painting);
    } else if (painting_check_layer(painter->painting, painter->brush.layer, &error)) {
        scale_brush(viewer, 1);
        painting_stroke_to(painter->painting, &painter->brush, hit[0], hit[2]);
        painter->shows_baked = painter->may_discard = false;
    }
}

bool paint_takes_pointer(Viewer *viewer, const Event *event) {
    Painter *painter = &viewer->painter;
    if (!paint_has_palette(viewer) || painter->question != QUESTION_NONE) {
        return false;
    }
    uint32_t line = 0;
    const bool pressed = event->kind == EVENT_BUTTON_DOWN && event->button == BUTTON_LEFT;
    if (pressed && paint_palette_at_cursor(viewer, &line)) {
        if (line == 0) {
            flip_painting(viewer);
        } else if (painter->on && line <= viewer->stage->content->terrain->terrain.layer_count) {
            choose_layer(viewer, line - 1);
        }
        return true;
    }
    if (!painter->on) {
        return false;
    }
    // The ring follows the cursor, and takes the place of the pixel's explanation.
    viewer->dirty = true;
    viewer->explain_at = 0;
    if (painter->stroking && event->kind == EVENT_BUTTON_UP && event->button == BUTTON_LEFT) {
        end_stroke(painter);
        return true;
    }
    // With Shift, a drag still orbits.
    if ((pressed && !event->shift) || (painter->stroking && event->kind == EVENT_MOVE)) {
        painter->stroking = true;
        paint_at_cursor(viewer);
        return true;
    }
    return false;
}

#include "viewer/paint/input.h"

#include "viewer/paint/saving.h"

enum { LEAST_BAKE_SIZE = 512, MOST_BAKE_SIZE = 4096 };

#define RADIUS_STEP 1.25F
#define STRENGTH_STEP 0.1F
#define HARDNESS_STEP 0.25F

static void choose_layer(Painter *painter, uint32_t layer) {
    Error error;
    if (painting_check_layer(painter->painting, layer, &error)) {
        painter->brush.layer = layer;
        painter->brush.smooths = false;
    } else {
        messages_notice(painter->host->messages, "%s", error.text);
    }
}

void paint_scale_brush(Painter *painter, float factor) {
    const TerrainMaps *maps = painter_maps(painter);
    const float *size = maps->terrain.size;
    const Image *splat = &maps->splats[0];
    const float texel = MAX(size[0] / (float)splat->width, size[1] / (float)splat->height);
    float *radius = &painter->brush.radius;
    *radius = fmaxf(fminf(*radius * factor, MAX(size[0], size[1]) / 2), texel);
}

static void step_strength(Brush *brush, float direction) {
    const float steps = roundf(brush->strength / STRENGTH_STEP) + direction;
    brush->strength = glm_clamp(steps * STRENGTH_STEP, STRENGTH_STEP, 1);
}

static void step_hardness(Brush *brush, float direction) {
    brush->hardness =
        glm_clamp_zo((roundf(brush->hardness / HARDNESS_STEP) + direction) * HARDNESS_STEP);
}

static void travel(Painter *painter, Travel direction) {
    if (painting_travel(painter->painting, direction)) {
        painter->shows_baked = false;
        painter->release = RELEASE_NONE;
    } else {
        messages_notice(painter->host->messages, "nothing to %s",
                        direction == TRAVEL_UNDO ? "undo" : "redo");
    }
}

static void flip_baked(Painter *painter, bool next_size) {
    if (next_size) {
        painter->bake_size =
            painter->bake_size < MOST_BAKE_SIZE ? 2 * painter->bake_size : LEAST_BAKE_SIZE;
        baked_view_clear(&painter->baked);
    }
    painter->shows_baked = next_size || !painter->shows_baked;
}

static void flip_painting(Painter *painter) {
    if (painter->on) {
        painter_end_stroke(painter);
        painter->on = false;
    } else {
        painter_switch_on(painter);
        painter->host->panel->tab =
            painter->on && painter->host->panel->open ? TAB_PAINT : painter->host->panel->tab;
    }
}

static void auto_paint(Painter *painter) {
    if (!painter->on) {
        flip_painting(painter);
    }
    if (!painter->on) {
        return;
    }
    const TerrainMaps *maps = painter_maps(painter);
    Messages *messages = painter->host->messages;
    const bool is_guessed = !terrain_has_rules(&maps->terrain);
    Error error;
    painter_end_stroke(painter);
    if (is_guessed && ground_is_flat(&maps->ground)) {
        messages_notice(messages,
                        "auto-paint goes by slope and altitude, and this terrain is flat");
    } else if (!painting_check_layer(painter->painting, maps->terrain.layer_count - 1, &error)) {
        messages_notice(messages, "%s", error.text);
    } else if (!painting_apply_rules(painter->painting, &painter->rules)) {
        messages_notice(messages, "the terrain is painted as its rules say already");
    } else {
        painter->shows_baked = false;
        painter->release = RELEASE_NONE;
        messages_notice(messages, "auto-painted by %s; %s takes it back",
                        is_guessed ? "guessed rules, since no layer has \"slope\" or \"altitude\""
                                   : "the layers' rules",
                        keys_label(ACTION_UNDO_REDO, 0).text);
    }
}

// The keys that need a painting.
static bool press_painting_key(Painter *painter, KeyPress press, bool shift) {
    const bool is_second = press.index == 1;
    switch (press.action) {
    case ACTION_CHOOSE_LAYER: choose_layer(painter, press.index); break;
    case ACTION_BRUSH_SIZE:
        paint_scale_brush(painter, is_second ? RADIUS_STEP : 1 / RADIUS_STEP);
        break;
    case ACTION_BRUSH_STRENGTH: step_strength(&painter->brush, is_second ? 1 : -1); break;
    case ACTION_BRUSH_HARDNESS: step_hardness(&painter->brush, is_second ? 1 : -1); break;
    case ACTION_SMOOTH: painter->brush.smooths = !painter->brush.smooths; break;
    case ACTION_MASK: painter->brush.mask = painter->brush.mask ? NULL : &painter->rules; break;
    case ACTION_SHOW_WEIGHTS:
        painter->shows_weights = !painter->shows_weights;
        painter->shows_baked = false;
        break;
    case ACTION_UNDO_REDO: travel(painter, is_second || shift ? TRAVEL_REDO : TRAVEL_UNDO); break;
    case ACTION_SAVE: saving_save(painter); break;
    default: return false;
    }
    return true;
}

bool paint_takes_key(void *self, const Event *event) {
    Painter *painter = self;
    const KeyPress press = keys_find(painter->on ? SCOPE_PAINTING : SCOPE_WINDOW, event);
    if (press.action == ACTION_PAINT) {
        flip_painting(painter);
    } else if (press.action == ACTION_AUTO_PAINT) {
        auto_paint(painter);
    } else if (press.action == ACTION_FLIP_BAKED && painter_maps(painter)) {
        flip_baked(painter, event->shift);
    } else {
        return painter->painting && press_painting_key(painter, press, event->shift);
    }
    return true;
}

static void paint_at_cursor(Painter *painter) {
    vec3 hit;
    Error error;
    if (!painter_pick(painter, hit)) {
        painting_lift(painter->painting);
    } else if (painting_check_layer(painter->painting, painter->brush.layer, &error)) {
        paint_scale_brush(painter, 1);
        painting_stroke_to(painter->painting, &painter->brush, hit[0], hit[2]);
        painter->shows_baked = false;
        painter->release = RELEASE_NONE;
    }
}

PointerUse paint_takes_pointer(void *self, const Event *event) {
    Painter *painter = self;
    if (!painter->on || view_is_flat(painter->host->stage->request.view)) {
        return POINTER_IGNORED;
    }
    const bool pressed = event->kind == EVENT_BUTTON_DOWN && event->button == BUTTON_LEFT;
    if (painter->stroking && event->kind == EVENT_BUTTON_UP && event->button == BUTTON_LEFT) {
        painter_end_stroke(painter);
        return POINTER_TAKEN;
    }
    // With Shift, a drag still orbits.
    if ((pressed && !event->shift) || (painter->stroking && event->kind == EVENT_MOVE)) {
        painter->stroking = true;
        paint_at_cursor(painter);
        return POINTER_TAKEN;
    }
    return POINTER_FOLLOWED;
}

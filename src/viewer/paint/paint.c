// Keeps the strokes and the stage in step.
#include "viewer/paint/paint.h"

#include "terrain/plan.h"
#include "viewer/paint/input.h"
#include "viewer/paint/palette.h"
#include "viewer/paint/restoring.h"
#include "viewer/paint/ring.h"
#include "viewer/paint/saving.h"

static void destroy(void *self) {
    Painter *painter = self;
    restoring_withdraw(painter);
    painter_end_painting(painter);
    baked_view_clear(&painter->baked);
    layer_pictures_clear(&painter->pictures);
    image_clear(&painter->tip);
    g_free(painter);
}

static void *create(ToolHost *host, const ViewPlan *plan, Error *error) {
    Painter *painter = g_new(Painter, 1);
    *painter = (Painter){
        .host = host,
        .brush = {.strength = 0.7F, .hardness = 0.25F, .tip = plan->brush ? &painter->tip : NULL},
        .bake_size = PLAN_DEFAULT_SIZE};
    if (plan->brush && !brush_tip_load(plan->brush, &painter->tip, error)) {
        g_clear_pointer(&painter, destroy);
    }
    return painter;
}

static bool painting_goes_on(const Painter *painter, const Stage *next) {
    const TerrainMaps *maps = next ? next->content->terrain : NULL;
    return painter->painting && maps && painting_can_adopt(painter->painting, maps);
}

static bool lets_go(void *self, const Stage *next) {
    Painter *painter = self;
    if (!painter_has_strokes_to_keep(painter) || painting_goes_on(painter, next)) {
        return true;
    }
    saving_ask_before(painter, next);
    return false;
}

static void move_to(void *self, const Stage *next, bool files_changed) {
    Painter *painter = self;
    const Content *content = next->content;
    const bool is_new = !painter->host->stage || painter->host->stage->content != content;
    if (is_new) {
        restoring_withdraw(painter);
    }
    if (is_new && painting_goes_on(painter, next)) {
        // A save may have overtaken the load, which then holds older strokes than the painter does.
        const bool is_stale = !content_is_current(content, &content->subject);
        painting_adopt(painter->painting, content->terrain, is_stale);
        painter_take_rules(painter, content->terrain);
        painter->brush.layer = MIN(painter->brush.layer, content->terrain->terrain.layer_count - 1);
    } else if (is_new && painter->painting) {
        question_close(painter->host->question); // any is about strokes that are gone now
        painter_end_painting(painter);
    }
    if (painter->release == RELEASE_DISCARDED) {
        painter->release = RELEASE_NONE; // the strokes have outlived what they were given up for
    }
    if (is_new || files_changed || !baked_view_suits(painter->host->stage, next)) {
        baked_view_clear(&painter->baked);
    }
    painter->pictures.are_current &= !is_new && !files_changed;
    baked_view_release_stage(&painter->baked);
    painter->shows_baked &= content->terrain != NULL;
}

static void show_weights(const Painter *painter) {
    const uint32_t layer = painter->on && painter->shows_weights ? painter->brush.layer + 1 : 0;
    Frame *frame = &painter->host->shot->frame;
    painter->host->needs_frame |= frame->weighed_layer != layer;
    frame->weighed_layer = layer;
}

static void update(void *self) {
    Painter *painter = self;
    restoring_offer(painter);
    painter_pass_on_changes(painter);
    show_weights(painter);
    if (painter->on) {
        layer_pictures_update(&painter->pictures, &painter_maps(painter)->terrain);
    }
}

static const Stage *stage_to_draw(void *self, const Stage *stage) {
    Painter *painter = self;
    painter_pass_on_changes(painter);
    show_weights(painter);
    if (!painter->shows_baked) {
        return stage;
    }
    Error error;
    const Stage *baked = baked_view_prepare(&painter->baked, stage, painter->bake_size,
                                            painter->host->programs, &error);
    if (!baked) {
        painter->shows_baked = false;
        messages_complain(painter->host->messages, error.text);
    }
    return baked ? baked : stage;
}

const Tool PAINT_TOOL = {.create = create,
                         .destroy = destroy,
                         .lets_go = lets_go,
                         .move_to = move_to,
                         .update = update,
                         .takes_key = paint_takes_key,
                         .takes_pointer = paint_takes_pointer,
                         .stage_to_draw = stage_to_draw,
                         .draw = brush_ring_draw,
                         .lay_out = palette_lay_out};

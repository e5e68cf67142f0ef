#include "viewer/paint/painter.h"

#include "terrain/guess.h"

void painter_take_rules(Painter *painter, const TerrainMaps *maps) {
    const Terrain *terrain = &maps->terrain;
    painter->rules = terrain_has_rules(terrain) || ground_is_flat(&maps->ground)
                         ? rules_of(terrain)
                         : rules_guess(terrain, &maps->ground);
}

static bool start_painting(Painter *painter, Error *error) {
    TerrainMaps *maps = painter_maps(painter);
    painter->painting = painting_create(maps, error);
    if (!painter->painting) {
        return false;
    }
    painter->recovery = recovery_create(maps, &painter->host->messages->listener, error);
    if (!painter->recovery) {
        g_clear_pointer(&painter->painting, painting_destroy);
        return false;
    }
    painter_take_rules(painter, maps);
    painter->brush.layer = MIN(1, maps->terrain.layer_count - 1);
    painter->brush.radius = MAX(maps->terrain.size[0], maps->terrain.size[1]) / 24;
    return true;
}

void painter_switch_on(Painter *painter) {
    Messages *messages = painter->host->messages;
    Error error;
    if (!painter_maps(painter)) {
        messages_notice(messages, "there is no terrain to paint; mipwalk --new-terrain starts one");
        return;
    }
    painter->on = painter->painting || start_painting(painter, &error);
    if (!painter->on) {
        messages_refuse(messages, &error);
    } else if (painter_is_on_example(painter)) {
        messages_notice(messages,
                        "paint freely, but an example is never saved over. For a map of your own, "
                        "run mipwalk --new-terrain map.json grass.png rock.png");
    } else if (!splats_check_writable(&painter_maps(painter)->terrain, &error)) {
        g_autofree char *text =
            g_strdup_printf("%s. You can still paint, and %s will offer to save a copy elsewhere",
                            error.text, keys_label(ACTION_SAVE, 0).text);
        messages_complain(messages, text);
    }
}

void painter_end_stroke(Painter *painter) {
    painting_end_stroke(painter->painting);
    painter->stroking = false;
}

bool painter_has_strokes_to_keep(const Painter *painter) {
    return painter->painting && painting_is_unsaved(painter->painting) &&
           painter->release == RELEASE_NONE;
}

static const Fingerprint *base_to_keep(const Painter *painter) {
    return painter_has_strokes_to_keep(painter) ? painting_base(painter->painting) : NULL;
}

void painter_pass_on_changes(Painter *painter) {
    if (!painter->painting) {
        return;
    }
    const Content *content = painter->host->stage->content;
    for (uint32_t i = 0; i < content->terrain->terrain.splat_count; i++) {
        const Rect changed = painting_take_changes(painter->painting, i);
        if (!rect_is_empty(changed)) {
            texture_update(content->splats[i], &content->terrain->splats[i], changed);
            recovery_note(painter->recovery, i, changed);
            baked_view_clear(&painter->baked);
        }
    }
    recovery_update(painter->recovery, content->terrain, base_to_keep(painter));
}

void painter_end_painting(Painter *painter) {
    if (painter->painting) {
        painter_pass_on_changes(painter);
        recovery_finish(painter->recovery, painter_maps(painter), base_to_keep(painter));
    }
    g_clear_pointer(&painter->recovery, recovery_destroy);
    g_clear_pointer(&painter->painting, painting_destroy);
    painter->on = painter->stroking = false;
    painter->release = RELEASE_NONE;
}

bool painter_pick(const Painter *painter, float hit[3]) {
    const ToolHost *host = painter->host;
    const Box frame = {0, 0, (float)host->size->width, (float)host->size->height};
    const float x = host->cursor[0], y = host->cursor[1];
    if (!painter->on || view_is_flat(host->stage->request.view) || !box_contains(frame, x, y)) {
        return false;
    }
    vec3 direction;
    camera_pixel_ray(&host->shot->frame.camera, frame.width, frame.height, x, y, direction);
    return ground_pick(&painter_maps(painter)->ground, host->shot->frame.camera.position, direction,
                       hit);
}

#include "viewer/advice.h"

#include "ui/keys.h"
#include "ui/labels.h"

enum { HINT_MICROSECONDS = 5000000, FADE_MICROSECONDS = 800000 };
// A picture is taken for pixel art up to this side, from this many pixels a texel.
enum { SMALL_SIDE = 256, MUCH_MAGNIFIED = 4 };

static void write_hint(Viewer *viewer) {
    Hud *hud = &viewer->hud;
    const KeyLabel list = keys_label(ACTION_LIST_KEYS, 0);
    if (view_is_flat(viewer->stage->request.view)) {
        g_snprintf(hud->hint, sizeof hud->hint, "Drag to pan  ·  wheel to zoom  ·  %s for more",
                   list.text);
    } else {
        g_snprintf(hud->hint, sizeof hud->hint,
                   "Drag to orbit  ·  wheel to zoom  ·  double-click to go there  ·  %s to fly  ·  "
                   "%s for more",
                   keys_row_label(keys_row(ACTION_FLY)).text, list.text);
    }
}

static void fade_hint(Viewer *viewer, int64_t now) {
    Hud *hud = &viewer->hud;
    if (!hud->hint[0]) {
        write_hint(viewer);
        hud->hint_until = now + HINT_MICROSECONDS + FADE_MICROSECONDS;
    }
    const float opacity = glm_clamp_zo((float)(hud->hint_until - now) / FADE_MICROSECONDS);
    viewer->dirty |= opacity != hud->hint_opacity;
    hud->hint_opacity = opacity;
    hud->is_over_labels = labels_are_needed(&viewer->stage->request, canvas_box(&viewer->canvas));
}

// About how many pixels the longer side of one copy of the object's picture covers.
static float picture_pixels(const Viewer *viewer, const Scene *scene, const Object *object) {
    const Frame *frame = &viewer->shot.frame;
    const float height = (float)viewer->size.height;
    if (viewer->stage->request.view == VIEW_TILED) {
        return height / 3 * (float)exp2(viewer->shot.flat.zoom);
    }
    const Mesh *mesh = scene_mesh(scene, object->mesh);
    const float *tiling = scene_material(scene, object->material)->tiling;
    vec3 position, size;
    object_position(object, frame->time, position);
    glm_vec3_sub((float *)mesh->high, (float *)mesh->low, size);
    glm_vec3_mul(size, (float *)object->scale, size);
    const float side = mesh->endless ? 1 : glm_vec3_max(size);
    const float distance = glm_vec3_distance(position, (float *)frame->camera.position);
    return height * side / fmaxf(fabsf(tiling[0]), fabsf(tiling[1])) /
           (2 * distance * tanf(glm_rad(frame->camera.fov) / 2));
}

static bool shows_blurred_pixel_art(const Viewer *viewer) {
    enum { MOST_LOOKED_AT = 1024 };
    const Variant *variant = &viewer->stage->variants[0];
    const Scene *scene = variant->scene;
    for (uint32_t i = 0; i < MIN(scene->objects->len, MOST_LOOKED_AT); i++) {
        const Object *object = scene_object(scene, i);
        const Texture *texture = variant->textures[object->material].slots[SLOT_COLOR];
        const uint32_t side = texture ? MAX(texture->width, texture->height) : 0;
        if (scene_material(scene, object->material)->is_picture && side > 1 && side <= SMALL_SIDE &&
            picture_pixels(viewer, scene, object) >= (float)(MUCH_MAGNIFIED * side)) {
            return true;
        }
    }
    return false;
}

// Not to someone who has chosen a filter, nor over another notice. The levels are always sharp.
static void advise_on_filter(Viewer *viewer) {
    const Request *request = &viewer->plan.request;
    static const Setting *filter; // finding it allocates, which a frame must not
    filter = filter ? filter : setting_find("filter", &(Error){0});
    viewer->knows_filters |= request->compared == filter || request_find_override(request, filter);
    const View view = viewer->stage->request.view;
    const bool shows_texels = view <= VIEW_A || view == VIEW_TILED;
    if (!viewer->knows_filters && shows_texels && !viewer->hud.notice[0] &&
        shows_blurred_pixel_art(viewer)) {
        messages_notice(&viewer->messages,
                        "Magnified texels are blurred together. %c shows them sharp (filter: %s).",
                        filter->hot_key, filter->steps[1]);
        viewer->knows_filters = true;
    }
}

void advice_update(Viewer *viewer, int64_t now) {
    if (viewer->plan.frames) {
        return; // nobody is watching
    }
    fade_hint(viewer, now);
    if (viewer->dirty && !viewer->knows_filters && viewer->stage->content->picture_count > 0) {
        advise_on_filter(viewer);
    }
}

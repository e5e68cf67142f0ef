#include "viewer/advice.h"

#include "ui/keys.h"
#include "ui/labels.h"

enum { HINT_MICROSECONDS = 5000000, FADE_MICROSECONDS = 800000 };
// A picture is taken for pixel art up to this side, from this many pixels a texel.
enum { SMALL_SIDE = 256, MUCH_MAGNIFIED = 4 };

static void G_GNUC_PRINTF(3, 4) give(Hint *hint, int64_t now, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(hint->text, sizeof hint->text, format, arguments);
    va_end(arguments);
    hint->until = now + HINT_MICROSECONDS + FADE_MICROSECONDS;
}

static void advise_on_moving(Viewer *viewer, int64_t now) {
    Hint *hint = &viewer->hud.hints[HINT_MOVING];
    const KeyLabel list = keys_label(ACTION_LIST_KEYS, 0);
    if (view_is_flat(viewer->stage->request.view)) {
        give(hint, now, "Drag to pan  ·  wheel to zoom  ·  %s for more", list.text);
    } else {
        give(hint, now, "Drag to orbit  ·  wheel to zoom  ·  %s to fly  ·  %s for more",
             keys_row_label(keys_row(ACTION_FLY)).text, list.text);
    }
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
           (2 * distance * camera_half_height(&frame->camera));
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

// Not to someone who has chosen a filter. The levels are always sharp.
static void advise_on_filter(Viewer *viewer, int64_t now) {
    static const Setting *filter; // finding it allocates, which a frame must not
    filter = filter ? filter : setting_find("filter", &(Error){0});
    const Request *request = &viewer->plan.request;
    const View view = viewer->stage->request.view;
    Hint *hint = &viewer->hud.hints[HINT_FILTER];
    if (request->compared == filter || request_find_override(request, filter)) {
        hint->until = hint->until ? MIN(hint->until, now) : now;
    } else if (!hint->until && (view <= VIEW_A || view == VIEW_TILED) &&
               shows_blurred_pixel_art(viewer)) {
        give(hint, now, "Pixel art?  %c gives sharp texels (filter: %s)", filter->hot_key,
             filter->steps[1]);
    }
}

void advice_update(Viewer *viewer, int64_t now) {
    Hud *hud = &viewer->hud;
    if (viewer->plan.frames) {
        return; // nobody is watching
    }
    if (!hud->hints[HINT_MOVING].until) {
        advise_on_moving(viewer, now);
    }
    // A sharp filter would hide the very halo that a trial is to show.
    if (viewer->dirty && viewer->stage->content->picture_count > 0 &&
        !viewer->stage->request.trial.file) {
        advise_on_filter(viewer, now);
    }
    for (Hint *hint = hud->hints; hint < hud->hints + HINT_COUNT; hint++) {
        hint->opacity = glm_clamp_zo((float)(hint->until - now) / FADE_MICROSECONDS);
    }
    hud->is_over_labels = labels_are_needed(&viewer->stage->request, canvas_box(&viewer->canvas));
}

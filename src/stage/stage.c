#include "stage/stage.h"

#include "model/model.h"
#include "scene/bounds.h"
#include "scene/pictures.h"

#include <string.h>

Stage *stage_create(const Request *request) {
    Stage *stage = g_new(Stage, 1);
    *stage = (Stage){.request = *request,
                     .shares.larger = g_hash_table_new(NULL, NULL),
                     .assets = asset_table_create(),
                     .players = g_ptr_array_new()};
    if (request->trial.file) {
        g_bytes_ref(request->trial.file);
    }
    return stage;
}

GBytes *stage_embedded(const Stage *stage, const char *image) {
    const Trial *trial = &stage->request.trial;
    return image == trial->name ? trial->file
                                : model_images_embedded(stage->content->scene->model_images, image);
}

const char *stage_open_image(const Stage *stage) {
    const Content *content = stage->content;
    const bool shows_many = content->images->len > 1 && !content_only_image(content) &&
                            !view_is_flat(stage->request.view);
    return shows_many ? NULL : stage->variants[0].image;
}

void stage_destroy(Stage *stage) {
    if (!stage) {
        return;
    }
    for (size_t i = 0; i < MAX_VARIANTS; i++) {
        Variant *variant = &stage->variants[i];
        g_clear_pointer(&variant->world, world_destroy);
        sampler_destroy(&variant->sampler);
        scene_destroy(variant->scene);
        g_free(variant->textures);
    }
    g_ptr_array_unref(stage->players);
    g_hash_table_unref(stage->assets);
    g_hash_table_unref(stage->shares.larger);
    content_unref(stage->content);
    g_clear_pointer(&stage->request.trial.file, g_bytes_unref);
    g_free(stage);
}

static void fit_pictures(Stage *stage) {
    const uint32_t count = stage->content->scene->materials->len;
    g_autofree float *aspects = g_new0(float, count);
    for (uint32_t v = 0; v < stage->request.variant_count; v++) {
        for (uint32_t i = 0; i < count; i++) {
            const Texture *texture = stage->variants[v].textures[i].slots[SLOT_COLOR];
            if (texture &&
                content_exhibits(stage->content, scene_material(stage->content->scene, i))) {
                aspects[i] = v == 0 ? (float)texture->width / (float)texture->height : aspects[i];
                stage->checkerboard |= texture->translucent && stage->content->is_image_view &&
                                       !stage->request.subject.as_materials;
            }
        }
    }
    // The variants share their objects.
    scene_fit_pictures(stage->variants[0].scene, aspects);
}

static bool anything_moves(const Scene *scene) {
    for (uint32_t i = 0; i < scene->objects->len; i++) {
        const Object *object = scene_object(scene, i);
        const float *spin = object->spin;
        if (object->orbit_speed != 0 || spin[0] != 0 || spin[1] != 0 || spin[2] != 0) {
            return true;
        }
    }
    return false;
}

static void note_asset(G_GNUC_UNUSED void *key, void *value, void *context) {
    const Asset *asset = value;
    Stage *stage = context;
    stage->has_drafts |= asset->prepared.is_draft;
    if (asset->player) {
        g_ptr_array_add(stage->players, asset->player);
    }
}

bool variant_create_world(Variant *variant, Culling culling, Programs *programs, Error *error) {
    const WorldDesc desc = {.scene = variant->scene,
                            .textures = variant->textures,
                            .sky = variant->sky,
                            .programs = programs,
                            .culling = culling};
    variant->world = world_create(&desc, error);
    return variant->world != NULL;
}

// The light stays with the sky's asset, so that another setting does not filter it again.
static bool settle_sky(Variant *variant, Programs *programs, Error *error) {
    Asset *asset = variant->sky_asset;
    variant->sky.is_hidden = !scene_shows_sky(variant->scene);
    variant->sky.tone_map = scene_tone_map(variant->scene);
    if (!scene_has_pbr(variant->scene)) {
        return true;
    }
    if (!asset->light) {
        asset->light = sky_light_create(variant->sky.cube, programs, error);
    }
    variant->sky.light = asset->light;
    return asset->light || FAIL_IN(error, "%s", asset->recipe.paths[0]);
}

bool stage_create_worlds(Stage *stage, Programs *programs, Error *error) {
    if (stage->content->is_image_view || stage->content->picture_count > 0) {
        fit_pictures(stage);
    }
    g_hash_table_foreach(stage->assets, note_asset, stage);
    stage->moves = anything_moves(stage->content->scene);
    for (uint32_t i = 0; i < stage->request.variant_count; i++) {
        Variant *variant = &stage->variants[i];
        stage->scrolls |= scene_scrolls(variant->scene);
        const View view = stage->request.view;
        if (view_is_flat(view) && (!variant->asset || (view == VIEW_IMAGE && !variant->plate))) {
            return FAIL(error, "--view %s needs a texture, and there is none", VIEW_NAMES[view]);
        }
        if (!settle_sky(variant, programs, error) ||
            !variant_create_world(variant, stage->request.culling, programs, error)) {
            return false;
        }
        if (variant->asset) {
            const Material *material = scene_material(variant->scene, variant->material);
            variant->sampler = sampler_create(material_sampling(material, SLOT_COLOR), "flat view");
        }
    }
    return true;
}

bool stage_play(const Stage *stage, double time, Pace pace, bool *changed, Error *error) {
    for (uint32_t i = 0; i < stage->players->len; i++) {
        if (!player_show(stage->players->pdata[i], time, pace, changed, error)) {
            return false;
        }
    }
    return true;
}

void stage_frame_all(const Stage *stage, float aspect, Camera *camera) {
    vec3 low;
    vec3 high;
    scene_bounds(stage->content->scene, low, high);
    camera_frame(camera, aspect, low, high);
}

Frame stage_frame(const Stage *stage, float aspect) {
    const Request *request = &stage->request;
    const Scene *scene = stage->content->scene;
    Frame frame = {.camera = scene->camera,
                   .view = view_is_flat(request->view) ? VIEW_COLOR : request->view,
                   .light = scene->light,
                   .sky_rotation = scene->sky_rotation,
                   .checkerboard = stage->checkerboard};
    if (scene->auto_frame && stage->content->is_image_view && !stage->variants[0].sky.is_hidden) {
        frame.camera.fov = 55; // the image view's long lens would show a mere blur of the sky
    }
    if (scene->auto_frame && !(request->has_position && request->has_target)) {
        stage_frame_all(stage, aspect, &frame.camera);
    }
    if (request->has_position) {
        memcpy(frame.camera.position, request->position, sizeof request->position);
    }
    if (request->has_target) {
        memcpy(frame.camera.target, request->target, sizeof request->target);
    }
    return frame;
}

bool stage_render(const Stage *stage, const Frame *frame, TargetDesc size, Image *image,
                  Error *error) {
    Target *target = target_create(size, error);
    const bool ok = target &&
                    frame_draw(stage->variants[0].world, frame, target, &(FrameStats){0}, error) &&
                    target_read(target, image, error);
    target_destroy(target);
    return ok;
}

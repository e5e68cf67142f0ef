#include "jobs/bake_verify.h"

#include "base/text.h"
#include "platform/headless.h"
#include "scene/add_model.h"
#include "stage/load.h"

#include <stdlib.h>
#include <string.h>

enum { WIDTH = 1280, HEIGHT = 720, CLOSE_UP_FOV = 30 };

// Pixels of this colour in both frames show no terrain, and don't count.
static const Color BACKGROUND = {254, 1, 253, 255};

static Scene *empty_like(const Scene *scene) {
    Scene *copy = scene_create();
    copy->background = BACKGROUND;
    copy->camera = scene->camera;
    copy->auto_frame = scene->auto_frame;
    copy->light = scene->light;
    return copy;
}

// A baked normal map is for a level mesh, and holds the ground's slopes too.
static void level_normals(Scene *scene, uint32_t first_mesh) {
    for (uint32_t i = first_mesh; i < scene->meshes->len; i++) {
        const Mesh *mesh = scene_mesh(scene, i);
        for (Vertex *vertex = mesh->vertices; vertex < mesh->vertices + mesh->vertex_count;
             vertex++) {
            memcpy(vertex->normal, (const float[]){0, 1, 0}, sizeof vertex->normal);
            memcpy(vertex->tangent, (const float[]){1, 0, 0, 1}, sizeof vertex->tangent);
        }
    }
}

// The terrain alone: live, or under the image `baked`. What a bake leaves out, and says so, is left
// out.
static Scene *terrain_alone(const Scene *scene, const BakeDesc *desc, const char *baked,
                            Error *error) {
    g_autoptr(Scene) alone = empty_like(scene);
    g_array_append_vals(alone->materials, scene->materials->data, scene->materials->len);
    Material *material = scene_material(alone, scene->terrain.material);
    material->lit = material_takes_light(material) ? LIT_ON : LIT_OFF;
    material->shading = SHADING_SIMPLE;
    const bool has_normals = bake_has_normals(desc);
    material->bump_strength =
        has_normals || material_has_bumps(material) ? material->bump_strength : 0;
    if (baked) {
        material_use_bake(material);
        material->color = material_default().color;
        material->slots[SLOT_LIGHT].image = NULL;
        material->slots[has_normals ? SLOT_NORMALS : SLOT_COLOR].image = text_intern(baked);
    } else {
        alone->terrain = scene->terrain;
    }
    const uint32_t first_mesh = alone->meshes->len;
    if (!terrain_add_chunks(alone, desc->maps, error)) {
        return NULL;
    }
    if (baked && has_normals) {
        level_normals(alone, first_mesh);
    }
    return g_steal_pointer(&alone);
}

static Scene *published(const Scene *scene, const char *path, Error *error) {
    g_autoptr(Scene) model = empty_like(scene);
    const Object placement = {.scale = {1, 1, 1}, .material = MODEL_OWN_MATERIALS};
    if (!scene_add_model(model, path, &placement, NULL, error)) {
        return NULL;
    }
    // Filtering is the viewer's choice, and no part of the bake's error.
    for (uint32_t i = 0; i < model->materials->len; i++) {
        Sampling *sampling = &scene_material(model, i)->sampling;
        *sampling = scene_material(scene, scene->terrain.material)->sampling;
        sampling->wrap_u = sampling->wrap_v = WRAP_CLAMP;
    }
    return g_steal_pointer(&model);
}

static Stage *stage_of(const Scene *scene, Programs *programs, Error *error) {
    Request request = request_default();
    request.subject.scene = scene;
    return stage_load(&request, programs, NULL, error);
}

// A bake that shades has a light map that is in no file, so the live terrain is given it here.
static Texture *share_light(Stage *live, const Baker *baker, Programs *programs, Error *error) {
    Variant *variant = &live->variants[0];
    Texture *light = texture_create(&baker->light_map, false, "daylight", NULL, error);
    variant->textures[variant->scene->terrain.material].slots[SLOT_LIGHT] = light;
    g_clear_pointer(&variant->world, world_destroy);
    if (light && !variant_create_world(variant, live->request.culling, programs, error)) {
        g_clear_pointer(&light, texture_destroy);
    }
    return light;
}

// Straight down on the middle, near enough that a pixel is a texel of the finest layer.
static Camera close_up(const Baker *baker) {
    const Terrain *terrain = &baker->desc.maps->terrain;
    float texel = MIN(terrain->size[0], terrain->size[1]) / HEIGHT;
    for (size_t i = 0; i < terrain->layer_count; i++) {
        const uint32_t side = MAX(MAX(baker->layers[i].sides[0], baker->layers[i].sides[1]), 1U);
        texel = MIN(texel, terrain->layers[i].tile_size / (float)side);
    }
    const float ground = ground_height(&baker->desc.maps->ground, 0, 0);
    const float distance = texel * HEIGHT / 2 / tanf(glm_rad(CLOSE_UP_FOV) / 2);
    return (Camera){
        .position = {0, ground + distance, 0}, .target = {0, ground, 0}, .fov = CLOSE_UP_FOV};
}

static void compare(const Image *a, const Image *b, Difference *difference) {
    const uint8_t background[] = {BACKGROUND.r, BACKGROUND.g, BACKGROUND.b};
    uint64_t sum = 0;
    for (size_t i = 0; i < image_surface_size(a, 0); i += 3) {
        const uint8_t *first = a->data[0] + i, *second = b->data[0] + i;
        difference->pixels += memcmp(first, background, 3) != 0 || memcmp(first, second, 3) != 0;
        for (size_t c = 0; c < 3; c++) {
            const uint32_t apart = (uint32_t)abs(first[c] - second[c]);
            sum += apart;
            difference->worst = MAX(difference->worst, apart);
        }
    }
    difference->mean = (double)sum / 3 / (double)MAX(difference->pixels, 1);
}

static bool compare_stages(const Stage *live, const Stage *baked, const Baker *baker,
                           Difference differences[VERIFY_VIEWS], Error *error) {
    static const char *const views[VERIFY_VIEWS] = {"scene camera", "from above", "close up"};
    const float aspect = (float)WIDTH / HEIGHT;
    Frame frame = stage_frame(live, aspect);
    frame.view = baker->desc.map == BAKED_NORMALS ? VIEW_NORMALS : VIEW_COLOR;
    Camera cameras[] = {frame.camera, {.position = {0, 1, 0}, .fov = 60}, close_up(baker)};
    stage_frame_all(live, aspect, &cameras[1]);
    for (size_t i = 0; i < VERIFY_VIEWS; i++) {
        const TargetDesc size = {.width = WIDTH, .height = HEIGHT};
        g_auto(Image) first = {0};
        g_auto(Image) second = {0};
        frame.camera = cameras[i];
        if (!stage_render(live, &frame, size, &first, error) ||
            !stage_render(baked, &frame, size, &second, error)) {
            return false;
        }
        differences[i] = (Difference){.view = views[i]};
        compare(&first, &second, &differences[i]);
    }
    return true;
}

bool bake_verify(const Scene *scene, const Baker *baker, const BakeOutput *output,
                 Difference differences[VERIFY_VIEWS], Error *error) {
    g_autoptr(Scene) live = terrain_alone(scene, &baker->desc, NULL, error);
    g_autoptr(Scene) baked = output->kind == BAKE_GLB
                                 ? published(scene, output->path, error)
                                 : terrain_alone(scene, &baker->desc, output->path, error);
    Headless *context = live && baked ? headless_create(error) : NULL;
    if (!context) {
        return false;
    }
    Programs *programs = programs_create(NULL);
    Stage *live_stage = stage_of(live, programs, error);
    Stage *baked_stage = live_stage ? stage_of(baked, programs, error) : NULL;
    Texture *light =
        baked_stage && baker->desc.shades ? share_light(live_stage, baker, programs, error) : NULL;
    const bool done = baked_stage && (light || !baker->desc.shades) &&
                      compare_stages(live_stage, baked_stage, baker, differences, error);
    stage_destroy(baked_stage);
    stage_destroy(live_stage);
    texture_destroy(light);
    programs_destroy(programs);
    headless_destroy(context);
    return done;
}

#include "app/stage.h"

#include "scene/generate.h"

#include <string.h>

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
    g_hash_table_unref(stage->assets);
    content_unref(stage->content);
    g_free(stage);
}

typedef struct Binder {
    const Stage *stage;
    AssetFinder *find;
    void *context;
} Binder;

static const Asset *bind_one(const Binder *binder, Recipe recipe, const Texture **place) {
    const Asset *asset = recipe.paths[0] ? binder->find(binder->context, &recipe) : NULL;
    *place = asset ? asset_texture(asset) : NULL;
    return asset;
}

static Recipe recipe_for(const Material *material, Role role, const char *path) {
    return (Recipe){.paths = {path},
                    .role = role,
                    .usage = UNSET,
                    .mip_filter = material->mip_filter,
                    .wrap_u = material->sampling.wrap_u,
                    .wrap_v = material->sampling.wrap_v,
                    .pad_edges = role == ROLE_COLOR && material->pad_edges};
}

static Recipe base_recipe(const Stage *stage, const Material *material) {
    const Request *request = &stage->request;
    Recipe recipe = recipe_for(material, ROLE_COLOR, material->texture);
    recipe.usage = request->usage;
    recipe.layer = request->layer;
    recipe.face = request->face;
    recipe.decompress = request->decompress;
    recipe.keep_coverage = material->keep_coverage;
    recipe.premultiplied = material->blend == BLEND_PREMULTIPLIED;
    // Where alpha hides nothing, the colour under it is what the user wants to see.
    const Shading shading = (Shading)request->view;
    if (material->blend == BLEND_OPAQUE || (shading >= SHADING_R && shading <= SHADING_B)) {
        recipe.pad_edges = false;
    }
    // A power of two, so that one more file in a folder seldom changes the recipe.
    const uint32_t images = stage->content->scene->materials->len;
    if (stage->content->is_image_view && images > 1) {
        recipe.sharers = 1U << g_bit_storage(images - 1);
    }
    return recipe;
}

// Returns the asset of its first colour texture.
static const Asset *bind_colors(const Binder *binder, const Material *material,
                                MaterialTextures *textures) {
    const Content *content = binder->stage->content;
    const Asset *first = NULL;
    if (material->terrain) {
        const Terrain *terrain = &content->scene->terrain;
        for (uint32_t i = 0; i < terrain->layer_count; i++) {
            const Recipe recipe =
                recipe_for(material, ROLE_TERRAIN_LAYER, terrain->layers[i].texture);
            const Asset *asset = bind_one(binder, recipe, &textures->colors[i]);
            first = first ? first : asset;
        }
        memcpy(textures->splats, content->splats, sizeof content->splats);
        return first;
    }
    // Loaded even with `texturing` off, so that a bad file is still noticed and shapes stay put.
    first = bind_one(binder, base_recipe(binder->stage, material), &textures->colors[0]);
    for (uint32_t i = 0; i < material->layer_count; i++) {
        bind_one(binder, recipe_for(material, ROLE_COLOR, material->layers[i].texture),
                 &textures->colors[1 + i]);
    }
    return first;
}

static void bind_variant(const Binder *binder, Variant *variant) {
    const Scene *scene = variant->scene;
    g_free(variant->textures);
    variant->textures = g_new0(MaterialTextures, scene->materials->len);
    variant->asset = NULL;
    for (uint32_t i = 0; i < scene->materials->len; i++) {
        const Material *material = scene_material(scene, i);
        MaterialTextures *textures = &variant->textures[i];
        const Asset *asset = bind_colors(binder, material, textures);
        if (asset && !variant->asset) {
            variant->asset = asset;
            variant->material = i;
        }
        Recipe light_map = recipe_for(material, ROLE_COLOR, material->light_map);
        light_map.wrap_u = light_map.wrap_v = WRAP_CLAMP;
        bind_one(binder, light_map, &textures->light_map);
        bind_one(binder,
                 material->normal_map ? recipe_for(material, ROLE_NORMALS, material->normal_map)
                                      : recipe_for(material, ROLE_HEIGHT, material->height_map),
                 &textures->normals);
    }
    Recipe sky = {
        .role = ROLE_ENVIRONMENT, .usage = UNSET, .wrap_u = WRAP_CLAMP, .wrap_v = WRAP_CLAMP};
    memcpy(sky.paths, scene->environment, scene->environment_count * sizeof sky.paths[0]);
    bind_one(binder, sky, &variant->environment);
}

void stage_bind_textures(Stage *stage, AssetFinder *find, void *context) {
    for (uint32_t i = 0; i < stage->request.variant_count; i++) {
        bind_variant(&(Binder){stage, find, context}, &stage->variants[i]);
    }
}

static void fit_images(Stage *stage) {
    const uint32_t count = stage->content->scene->materials->len;
    g_autofree float *aspects = g_new0(float, count);
    for (uint32_t v = 0; v < stage->request.variant_count; v++) {
        for (uint32_t i = 0; i < count; i++) {
            const Texture *texture = stage->variants[v].textures[i].colors[0];
            if (texture) {
                aspects[i] = v == 0 ? (float)texture->width / (float)texture->height : aspects[i];
                stage->checkerboard |= texture->translucent;
            }
        }
    }
    // The variants share their objects.
    scene_fit_images(stage->variants[0].scene, aspects);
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

bool stage_create_worlds(Stage *stage, Programs *programs, Error *error) {
    if (stage->content->is_image_view) {
        fit_images(stage);
    }
    stage->moves = anything_moves(stage->content->scene);
    for (uint32_t i = 0; i < stage->request.variant_count; i++) {
        Variant *variant = &stage->variants[i];
        if (view_is_flat(stage->request.view) && !variant->asset) {
            return FAIL(error, "--view %s needs a texture, and there is none",
                        VIEW_NAMES[stage->request.view]);
        }
        const WorldDesc desc = {.scene = variant->scene,
                                .textures = variant->textures,
                                .environment = variant->environment,
                                .programs = programs,
                                .culling = stage->request.culling};
        variant->world = world_create(&desc, error);
        if (!variant->world) {
            return false;
        }
        if (variant->asset) {
            const Material *material = scene_material(variant->scene, variant->material);
            variant->sampler = sampler_create(&material->sampling, "flat view");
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
                   .shading = view_is_flat(request->view) ? SHADING_COLOR : (Shading)request->view,
                   .checkerboard = stage->checkerboard};
    memcpy(frame.light, scene->light, sizeof frame.light);
    if (scene->auto_frame && stage->content->is_image_view && stage->variants[0].environment) {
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

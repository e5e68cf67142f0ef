#include "viewer/paint/baked.h"

#include "terrain/bake.h"

static const Material *baked_material(const Stage *live) {
    const Scene *scene = live->variants[0].scene;
    return scene_material(scene, scene->terrain.material);
}

static Texture *bake_one(Baker *baker, BakedMap map, Error *error) {
    BakedImage whole = {.baker = baker, .map = map, .mesh_corners = baker->corners};
    g_auto(Image) image = {0};
    return bake_texture(&whole, &image, error)
               ? texture_create(&image, false, "baked terrain", NULL, error)
               : NULL;
}

static bool bake(BakedView *view, const Stage *live, uint32_t size, Error *error) {
    const TerrainMaps *maps = live->content->terrain;
    BakeDesc desc = {.maps = maps,
                     .material = *baked_material(live),
                     .plan = bake_plan(&maps->terrain, size, false)};
    // Variants may differ in colour and light map, so each applies its own to the one bake.
    desc.material.color = material_default().color;
    desc.material.slots[SLOT_LIGHT].image = NULL;
    desc.adds_normals = desc.material.has_bumpy_layers;
    g_autoptr(Baker) baker = baker_create(&desc, error);
    view->texture = baker ? bake_one(baker, BAKED_COLOR, error) : NULL;
    view->normals =
        view->texture && desc.adds_normals ? bake_one(baker, BAKED_NORMALS, error) : NULL;
    return view->texture && (view->normals || !desc.adds_normals);
}

static bool add_variant(BakedView *view, const Stage *live, Programs *programs, Error *error) {
    const uint32_t index = view->stage.request.variant_count++;
    const Variant *from = &live->variants[index];
    Variant *variant = &view->stage.variants[index];
    variant->scene = scene_variant(from->scene);
    variant->sky = from->sky;
    variant->textures =
        g_memdup2(from->textures, from->scene->materials->len * sizeof(MaterialTextures));
    const uint32_t material = from->scene->terrain.material;
    material_use_bake(scene_material(variant->scene, material));
    variant->textures[material] =
        (MaterialTextures){.slots = {[SLOT_COLOR] = view->texture,
                                     [SLOT_NORMALS] = view->normals,
                                     [SLOT_LIGHT] = from->textures[material].slots[SLOT_LIGHT]}};
    return variant_create_world(variant, live->request.culling, programs, error);
}

const Stage *baked_view_prepare(BakedView *view, const Stage *live, uint32_t size,
                                Programs *programs, Error *error) {
    if (!view->texture && !bake(view, live, size, error)) {
        baked_view_clear(view);
    }
    if (view->texture && view->stage.request.variant_count == 0) {
        view->stage = *live;
        view->stage.request.variant_count = 0;
        while (view->stage.request.variant_count < live->request.variant_count) {
            if (!add_variant(view, live, programs, error)) {
                baked_view_clear(view);
                break;
            }
        }
    }
    return view->texture ? &view->stage : NULL;
}

bool baked_view_suits(const Stage *live, const Stage *next) {
    if (!next->content->terrain || !live->content->terrain) {
        return false;
    }
    const Material *a = baked_material(live), *b = baked_material(next);
    return a->detile == b->detile && a->detile_given == b->detile_given &&
           a->bump_strength == b->bump_strength && a->normal_green == b->normal_green;
}

void baked_view_release_stage(BakedView *view) {
    for (uint32_t i = 0; i < view->stage.request.variant_count; i++) {
        Variant *variant = &view->stage.variants[i];
        g_clear_pointer(&variant->world, world_destroy);
        scene_destroy(variant->scene);
        g_free(variant->textures);
    }
    view->stage = (Stage){0};
}

void baked_view_clear(BakedView *view) {
    baked_view_release_stage(view);
    g_clear_pointer(&view->texture, texture_destroy);
    g_clear_pointer(&view->normals, texture_destroy);
}

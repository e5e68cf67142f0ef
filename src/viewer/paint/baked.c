#include "viewer/paint/baked.h"

#include "terrain/bake.h"

static Texture *bake(const Content *content, uint32_t size, Error *error) {
    const Terrain *terrain = &content->terrain->terrain;
    const BakePlan plan = bake_plan(terrain, size, false);
    // Variants may differ in colour and light map, so each applies its own to the one bake.
    const Material plain = material_default();
    g_autoptr(Baker) baker = baker_create(content->terrain, &plain, &plan, NULL, error);
    g_auto(Image) image = {0};
    return baker && bake_texture(baker, &image, error)
               ? texture_create(&image, false, "baked terrain", NULL, error)
               : NULL;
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
                                     [SLOT_LIGHT] = from->textures[material].slots[SLOT_LIGHT]}};
    return variant_create_world(variant, live->request.culling, programs, error);
}

const Stage *baked_view_prepare(BakedView *view, const Stage *live, uint32_t size,
                                Programs *programs, Error *error) {
    if (!view->texture) {
        view->texture = bake(live->content, size, error);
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
}

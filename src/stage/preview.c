#include "stage/preview.h"

#include "stage/bind.h"

#define COLOR_TO_COME ((Color){52, 54, 60, 255})

typedef struct Gathering {
    const Stage *from;
    Stage *to;
    bool lacks_more_than_pictures;
} Gathering;

static Asset *take_if_ready(void *context, const Recipe *recipe) {
    Gathering *gathering = context;
    g_autofree char *key = recipe_key(recipe);
    Asset *asset = g_hash_table_lookup(gathering->from->assets, key);
    if (!asset_is_ready(asset)) {
        // Only pictures share the budget.
        gathering->lacks_more_than_pictures |= recipe->sharers == 0;
        return NULL;
    }
    g_hash_table_insert(gathering->to->assets, g_steal_pointer(&key), asset_ref(asset));
    return asset;
}

static void grey_out(const Variant *variant) {
    for (uint32_t i = 0; i < variant->scene->materials->len; i++) {
        Material *material = scene_material(variant->scene, i);
        if (material->is_picture && !variant->textures[i].slots[SLOT_COLOR]) {
            material->color = COLOR_TO_COME;
        }
    }
}

Stage *stage_preview(const Stage *unfinished, Programs *programs) {
    const Request *request = &unfinished->request;
    if (unfinished->content->picture_count < 2 || view_is_flat(request->view)) {
        return NULL;
    }
    g_autoptr(Stage) stage = stage_create(request);
    stage->content = content_preview(unfinished->content);
    for (uint32_t i = 0; i < request->variant_count; i++) {
        stage->variants[i].scene = scene_variant(unfinished->variants[i].scene);
    }
    Gathering gathering = {.from = unfinished, .to = stage};
    stage_bind_textures(stage, take_if_ready, &gathering);
    if (gathering.lacks_more_than_pictures || !stage->variants[0].asset) {
        return NULL;
    }
    for (uint32_t i = 0; i < request->variant_count; i++) {
        grey_out(&stage->variants[i]);
    }
    Error told_later; // the whole stage will fail in the same way
    return stage_create_worlds(stage, programs, &told_later) ? g_steal_pointer(&stage) : NULL;
}

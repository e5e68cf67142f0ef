#include "stage/bind.h"

#include "base/text.h"
#include "prepare/for_gpu.h"
#include "scene/images.h"

#include <string.h>

typedef struct Binder {
    const Stage *stage;
    AssetFinder *find;
    void *context;
    Variant *variant;
    const WritableFormat *format; // for the material's images, if formats are compared
    GHashTable *encoded;          // the assets that the variant's figures have counted
} Binder;

static void count_encoding(const Binder *binder, const Asset *asset) {
    if (asset && asset->recipe.format && g_hash_table_add(binder->encoded, (Asset *)asset)) {
        binder->variant->encoded_bytes += asset->prepared.encoded_bytes;
        deviation_add(&binder->variant->encoding_error, &asset->prepared.encoding_error);
    }
}

// The viewer's own repairs would hide the fault that a trial is to show.
static void apply_trial(const Binder *binder, Recipe *recipe) {
    const Trial *trial = &binder->stage->request.trial;
    if (!trial->file || recipe->paths[0] != trial->image) {
        return;
    }
    recipe->pad_edges = recipe->rebuild_mips = recipe->takes_draft = recipe->surveys_green = false;
    recipe->keep_coverage = 0;
    recipe->mip_filter = MIP_FILTER_BOX;
    recipe->profile = PROFILE_IGNORE;
    if (binder->variant != binder->stage->variants) {
        recipe->paths[0] = trial->name;
        recipe->relief_green = trial->turns_green_up ? NORMAL_GREEN_UP : recipe->relief_green;
    }
}

static Asset *bind_one(const Binder *binder, Recipe recipe, const Texture **place) {
    const Stage *stage = binder->stage;
    const ModelImage *of_model =
        g_hash_table_lookup(stage->content->scene->model_images, recipe.paths[0]);
    if (of_model && recipe.role != ROLE_ENVIRONMENT && stage->content->picture_count == 0) {
        recipe.sharers = model_shares_find(&stage->shares, recipe.paths[0]);
        recipe.takes_draft = false;
        if (of_model->is_gltf && recipe.role == ROLE_COLOR && recipe.usage == USAGE_UNSTATED) {
            recipe.usage = USAGE_COLOR;
        }
    }
    // What is worked out from an image is not what would be shipped.
    if (binder->format && recipe.role != ROLE_HEIGHT && !recipe.makes_roughness &&
        !recipe.makes_relief) {
        recipe.format = binder->format;
        recipe.plays = recipe.takes_draft = false;
    }
    apply_trial(binder, &recipe);
    Asset *asset = recipe.paths[0] ? binder->find(binder->context, &recipe) : NULL;
    count_encoding(binder, asset);
    *place = asset ? asset_texture(asset) : NULL;
    return asset;
}

static Recipe recipe_for(const Material *material, Role role, const char *path,
                         const Sampling *sampling) {
    return (Recipe){.paths = {path},
                    .role = role,
                    .usage = USAGE_UNSTATED,
                    // A terrain looks as its bake does.
                    .profile = material->terrain ? PROFILE_IGNORE : material->profile,
                    .plays = !material->terrain,
                    .mip_filter = material->mip_filter,
                    .rebuild_mips = material->mip_filter_given,
                    .wrap_u = sampling->wrap_u,
                    .wrap_v = sampling->wrap_v,
                    .pad_edges = role == ROLE_COLOR && material->pad_edges};
}

static Recipe slot_recipe(const Stage *stage, const Material *material, SlotKind kind) {
    Recipe recipe = recipe_for(material, slot_info(kind)->role, material_image(material, kind),
                               material_sampling(material, kind));
    recipe.surveys_green = kind == SLOT_NORMALS && material->normal_green == NORMAL_GREEN_AUTO;
    recipe.sharers = stage->content->set_sharers;
    return recipe;
}

static Recipe widened_roughness_recipe(const Stage *stage, const Material *material) {
    const SlotKind kind = material_roughness_slot(material);
    const Slot *slot = &material->slots[kind];
    const bool is_gloss = kind == SLOT_GLOSS && slot->image;
    const uint32_t plain_channel = is_gloss ? IMAGE_ALL : 0;
    Recipe recipe = slot_recipe(stage, material, material_bump_slot(material));
    recipe.paths[1] = slot->image;
    recipe.plays = recipe.surveys_green = recipe.rebuild_mips = false;
    recipe.makes_roughness = true;
    recipe.roughness = (RoughnessSource){
        .channel = slot->channel == SLOT_RGBA ? plain_channel : slot->channel - SLOT_RED,
        .factor = material->physical.roughness,
        .is_gloss = is_gloss,
        .gloss = material->physical.gloss,
        .bump_strength = material->bump_strength};
    return recipe;
}

// Under the user's pictures, the demo's stage is only a setting.
static bool is_on_show(const Stage *stage, const Material *material) {
    return material->is_picture || stage->content->picture_count == 0;
}

// The base colour is the image on show, which the request has more to say about.
static Recipe base_recipe(const Stage *stage, const Material *material) {
    const Request *request = &stage->request;
    Recipe recipe = slot_recipe(stage, material, SLOT_COLOR);
    if (is_on_show(stage, material)) {
        recipe.usage = request->usage;
        recipe.layer = request->layer;
        recipe.face = request->face;
    }
    recipe.decompress = request->decompress;
    recipe.takes_draft = request->takes_drafts && !stage->content->set_sharers;
    recipe.keep_coverage = material->keep_coverage;
    recipe.premultiplied = material->blend == BLEND_PREMULTIPLIED;
    // Where alpha hides nothing, the colour under it is what the user wants to see.
    const bool shows_numbers = request->view >= VIEW_R && request->view <= VIEW_B;
    recipe.pad_edges &= material->blend != BLEND_OPAQUE && !shows_numbers;
    recipe.profile = shows_numbers ? PROFILE_IGNORE : recipe.profile;
    const Content *content = stage->content;
    const uint32_t images =
        content->is_image_view ? content->scene->materials->len : content->picture_count;
    if (content_exhibits(content, material) && images > 1 && !content->set_sharers) {
        recipe.sharers = gpu_sharers(images);
    }
    return recipe;
}

// These two return the asset of the first colour texture.
static const Asset *bind_terrain(const Binder *binder, const Material *material,
                                 MaterialTextures *textures) {
    const Content *content = binder->stage->content;
    const Terrain *terrain = &content->scene->terrain;
    const Asset *first = NULL;
    for (uint32_t i = 0; i < terrain->layer_count; i++) {
        const TerrainLayer *layer = &terrain->layers[i];
        Recipe recipe =
            recipe_for(material, ROLE_OPAQUE_COLOR, layer->texture, &material->sampling);
        recipe.is_copied = true;
        const Asset *asset = bind_one(binder, recipe, &textures->layers[i]);
        first = first ? first : asset;
        // Only a box keeps the squares of the heights in step with them.
        recipe.mip_filter = MIP_FILTER_BOX;
        recipe.rebuild_mips = false;
        recipe_make_relief(&recipe, layer->normal_map, layer_settled(layer, material).normal_green,
                           layer->height_map);
        bind_one(binder, recipe, &textures->reliefs[i]);
    }
    memcpy(textures->splats, content->splats, sizeof content->splats);
    return first;
}

// Loads even with `texturing` off, so that a bad file is still noticed and shapes stay put.
static const Asset *bind_colors(const Binder *binder, const Material *material,
                                MaterialTextures *textures) {
    const Asset *base =
        bind_one(binder, base_recipe(binder->stage, material), &textures->slots[SLOT_COLOR]);
    for (uint32_t i = 0; i < material->layer_count; i++) {
        const Recipe recipe =
            recipe_for(material, ROLE_COLOR, material->layers[i].texture, &material->sampling);
        bind_one(binder, recipe, &textures->layers[i]);
    }
    return base;
}

static void bind_sky(const Binder *binder, Variant *variant) {
    const Scene *scene = variant->scene;
    Recipe sky = {.role = ROLE_ENVIRONMENT,
                  .usage = USAGE_UNSTATED,
                  .profile = scene->environment_profile,
                  .wrap_u = WRAP_CLAMP,
                  .wrap_v = WRAP_CLAMP};
    memcpy(sky.paths, scene->environment, scene->environment_count * sizeof sky.paths[0]);
    if (scene->environment_count == 0 && (scene_has_pbr(scene) || scene_shows_sky(scene))) {
        sky.paths[0] = text_intern("the studio sky");
        sky.is_studio = true;
    }
    variant->sky_asset = bind_one(binder, sky, &variant->sky.cube);
}

// All slots but the base colour's. Those that nothing would show are not even decoded.
static void bind_maps(const Binder *binder, const Material *material, MaterialTextures *textures) {
    const Stage *stage = binder->stage;
    const bool is_physical = material_is_pbr(material) || view_shows_matter(stage->request.view);
    const bool widens = material_widens_roughness(material);
    for (SlotKind kind = SLOT_COLOR + 1; kind < SLOT_COUNT; kind++) {
        if ((slot_is_physical(kind) && !is_physical) || (widens && kind == SLOT_GLOSS)) {
            continue;
        }
        const Recipe recipe = widens && kind == SLOT_ROUGHNESS
                                  ? widened_roughness_recipe(stage, material)
                                  : slot_recipe(stage, material, kind);
        bind_one(binder, recipe, &textures->slots[kind]);
    }
}

static const char *base_image(const Scene *scene, const Material *material) {
    return material->terrain ? scene->terrain.layers[0].texture : material->slots[SLOT_COLOR].image;
}

// The scene's image that is the file `wanted`, or with NULL its first. NULL if there is none.
static const char *find_image(const Scene *scene, const char *wanted) {
    g_autoptr(GPtrArray) images = scene_images(scene);
    for (uint32_t i = 0; i < images->len; i++) {
        if (!wanted || images->pdata[i] == wanted || file_is_same(images->pdata[i], wanted)) {
            return images->pdata[i];
        }
    }
    return NULL;
}

static const char *choose_image(const Stage *stage, const Variant *variant) {
    const char *inspected = stage->request.inspected;
    const char *found = inspected ? find_image(variant->scene, inspected) : NULL;
    if (found) {
        return found;
    }
    // Once the textures have been made, one that failed is passed over.
    for (uint32_t i = variant->asset ? variant->material : 0; i < variant->scene->materials->len;
         i++) {
        const Material *material = scene_material(variant->scene, i);
        if (base_image(variant->scene, material) && is_on_show(stage, material)) {
            return base_image(variant->scene, material);
        }
    }
    return find_image(variant->scene, NULL);
}

// Whatever slot it has in the scene, a flat view reads it as a base colour.
static void bind_open_image(const Binder *binder) {
    const Stage *stage = binder->stage;
    Variant *variant = binder->variant;
    const Scene *scene = variant->scene;
    // Found by the image alone, since planning has no textures to go by.
    uint32_t index = 0;
    while (index < scene->materials->len &&
           base_image(scene, scene_material(scene, index)) != variant->image) {
        index++;
    }
    const bool is_base = index < scene->materials->len;
    Material material = *scene_material(scene, is_base ? index : 0);
    material.slots[SLOT_COLOR].image = variant->image;
    Recipe recipe = base_recipe(stage, &material);
    if (!is_base || !material.terrain || stage->request.inspected) {
        variant->material = is_base ? index : 0;
        variant->asset = bind_one(binder, recipe, &(const Texture *){NULL});
    }
    if (stage->request.view == VIEW_IMAGE) {
        recipe.destination = DESTINATION_PIXELS;
        recipe.format = binder->format;
        recipe.layer = recipe.format ? recipe.layer : 0;
        recipe.face = recipe.sharers = 0;
        recipe.plays = recipe.takes_draft = false;
        apply_trial(binder, &recipe);
        const Asset *asset = binder->find(binder->context, &recipe);
        variant->plate = asset ? asset->plate : NULL;
    }
}

// Files are decoded in this order, and no picture can be shown before the sky.
static void bind_variant(Binder *binder, const WritableFormat *format) {
    Variant *variant = binder->variant;
    const Scene *scene = variant->scene;
    bind_sky(binder, variant);
    g_free(variant->textures);
    variant->textures = g_new0(MaterialTextures, scene->materials->len);
    variant->asset = NULL;
    variant->encoded_bytes = 0;
    variant->encoding_error = (Deviation){0};
    for (uint32_t i = 0; i < scene->materials->len; i++) {
        const Material *material = scene_material(scene, i);
        MaterialTextures *textures = &variant->textures[i];
        binder->format = is_on_show(binder->stage, material) ? format : NULL;
        const Asset *asset = material->terrain ? bind_terrain(binder, material, textures)
                                               : bind_colors(binder, material, textures);
        if (asset && !variant->asset && is_on_show(binder->stage, material)) {
            variant->asset = asset;
            variant->material = i;
        }
        bind_maps(binder, material, textures);
    }
    variant->image = choose_image(binder->stage, variant);
    variant->plate = NULL;
    if (variant->image && scene->materials->len > 0 && view_is_flat(binder->stage->request.view)) {
        binder->format = format;
        bind_open_image(binder);
    }
}

void stage_bind_textures(Stage *stage, AssetFinder *find, void *context) {
    for (uint32_t i = 0; i < stage->request.variant_count; i++) {
        g_autoptr(GHashTable) encoded = g_hash_table_new(NULL, NULL);
        Binder binder = {.stage = stage,
                         .find = find,
                         .context = context,
                         .variant = &stage->variants[i],
                         .encoded = encoded};
        bind_variant(&binder, request_format(&stage->request, i));
    }
}

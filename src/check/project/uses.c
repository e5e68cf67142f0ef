#include "check/project/uses.h"

#include "base/text.h"
#include "check/project/uv_sample.h"

typedef struct Gathering {
    const Scene *scene;
    RoleSource source;
    GArray *uses;
} Gathering;

static void add_use(const Gathering *gathering, const char *image, const char *key,
                    const char *owner, Purpose purpose) {
    g_autofree char *user = owner && owner[0] ? g_strdup_printf("the %s of \"%s\"", key, owner)
                                              : g_strdup_printf("its %s", key);
    purpose.source = gathering->source;
    purpose.is_sure = true;
    const ImageUse use = {image, text_intern(user), purpose};
    if (image) {
        g_array_append_val(gathering->uses, use);
    }
}

static AlphaJob alpha_job_of(const Material *material) {
    switch (material->blend) {
    case BLEND_AUTO: return ALPHA_JOB_UNKNOWN;
    case BLEND_OPAQUE: return ALPHA_JOB_IGNORED;
    case BLEND_CUTOUT:
    case BLEND_COVERAGE: return material->alpha_cutoff > 0 ? ALPHA_JOB_CUTOUT : ALPHA_JOB_IGNORED;
    case BLEND_PREMULTIPLIED: return ALPHA_JOB_PREMULTIPLIED;
    default: return ALPHA_JOB_BLEND;
    }
}

static Purpose on_surface(Purpose purpose, const Sampling *sampling, const bool runs_on[2]) {
    purpose.is_on_surface = true;
    purpose.skips_mips = filter_levels_blended(sampling->filter) == 0;
    purpose.wraps[0] = sampling->wrap_u;
    purpose.wraps[1] = sampling->wrap_v;
    for (size_t axis = 0; axis < 2; axis++) {
        purpose.repeats[axis] = runs_on[axis] && purpose.wraps[axis] == WRAP_REPEAT;
    }
    return purpose;
}

static Guide guide_of(const Material *material) {
    static const SlotKind KINDS[] = {SLOT_HEIGHT, SLOT_OCCLUSION};
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++) {
        const Slot *slot = &material->slots[KINDS[i]];
        if (slot->image && slots_lie_alike(slot, &material->slots[SLOT_NORMALS])) {
            return (Guide){slot->image, slot->channel};
        }
    }
    return (Guide){0};
}

// The slots that read numbers from one image, or a number from its alpha, are one use together.
static bool joins(const Material *material, SlotKind first, SlotKind other) {
    const Slot *slots = material->slots;
    const bool are_data =
        slot_info(first)->role == ROLE_DATA && slot_info(other)->role == ROLE_DATA;
    return slots[first].image == slots[other].image &&
           (first == other || are_data || slots[other].channel == SLOT_ALPHA);
}

static bool has_joined_another(const Material *material, SlotKind kind) {
    for (SlotKind other = 0; other < SLOT_COUNT; other++) {
        const bool leads = material->slots[other].channel != SLOT_ALPHA &&
                           (other < kind || material->slots[kind].channel == SLOT_ALPHA);
        if (leads && joins(material, other, kind)) {
            return true;
        }
    }
    return false;
}

static Purpose purpose_in_slot(const Material *material, SlotKind kind) {
    MapUse uses[SLOT_COUNT] = {{kind, material->slots[kind].channel}};
    uint32_t count = 1;
    for (SlotKind other = 0; other < SLOT_COUNT; other++) {
        if (other != kind && joins(material, kind, other)) {
            uses[count++] = (MapUse){other, material->slots[other].channel};
        }
    }
    Purpose purpose = purpose_of_uses(uses, count);
    if (kind == SLOT_COLOR && purpose.alpha != ALPHA_JOB_DATA) {
        purpose.alpha = alpha_job_of(material);
        purpose.alpha_cutoff = purpose.alpha == ALPHA_JOB_CUTOUT ? material->alpha_cutoff : 0;
        purpose.keeps_coverage = material->keep_coverage > 0;
    }
    purpose.is_albedo = kind == SLOT_COLOR && material_is_pbr(material);
    purpose.green = material->normal_green;
    purpose.guide = kind == SLOT_NORMALS ? guide_of(material) : (Guide){0};
    return purpose;
}

// `mesh` is NULL for a terrain's material.
static void add_material(const Gathering *gathering, const Material *material, const Mesh *mesh) {
    for (SlotKind kind = 0; kind < SLOT_COUNT; kind++) {
        if (!material->slots[kind].image || has_joined_another(material, kind)) {
            continue;
        }
        bool runs_on[2] = {false, false};
        if (mesh) {
            const UvSample sample = uv_sample_of(mesh, material, kind);
            uv_sample_repeats(&sample, runs_on);
        }
        for (size_t axis = 0; axis < 2 && slot_info(kind)->lie == SLOT_TILED; axis++) {
            runs_on[axis] |=
                material->uv_scroll[axis] != 0 || (!mesh && material->tiling[axis] > 1);
        }
        add_use(gathering, material->slots[kind].image, slot_info(kind)->key, material->name,
                on_surface(purpose_in_slot(material, kind), material_sampling(material, kind),
                           runs_on));
    }
    for (const Layer *layer = material->layers; layer < material->layers + material->layer_count;
         layer++) {
        const Purpose purpose = {.role = TEXTURE_COLOR,
                                 .alpha = layer->op == LAYER_ALPHA ? ALPHA_JOB_BLEND
                                                                   : ALPHA_JOB_IGNORED};
        const bool runs_on[2] = {fabsf(layer->tiling[0]) > 1, fabsf(layer->tiling[1]) > 1};
        add_use(gathering, layer->texture, "layer", material->name,
                on_surface(purpose, &material->sampling, runs_on));
    }
}

static void add_terrain(const Gathering *gathering, const Terrain *terrain) {
    const Material *material = scene_material(gathering->scene, terrain->material);
    add_material(gathering, material, NULL);
    for (uint32_t i = 0; i < terrain->layer_count; i++) {
        const TerrainLayer *layer = &terrain->layers[i];
        const bool runs_on[2] = {layer->tile_size < terrain->size[0],
                                 layer->tile_size < terrain->size[1]};
        const Purpose purpose = {.role = TEXTURE_COLOR, .alpha = ALPHA_JOB_IGNORED};
        add_use(gathering, layer->texture, "terrain layer", NULL,
                on_surface(purpose, &material->sampling, runs_on));
        Material maps = material_default();
        maps.normal_green = layer_settled(layer, material).normal_green;
        maps.slots[SLOT_NORMALS].image = layer->normal_map;
        maps.slots[SLOT_HEIGHT].image = layer->height_map;
        for (SlotKind kind = SLOT_NORMALS; kind <= SLOT_HEIGHT; kind++) {
            if (maps.slots[kind].image) {
                add_use(gathering, maps.slots[kind].image, slot_info(kind)->key, "terrain layer",
                        on_surface(purpose_in_slot(&maps, kind), &material->sampling, runs_on));
            }
        }
    }
    const Purpose stretched = {.wraps = {WRAP_CLAMP, WRAP_CLAMP}, .skips_mips = true};
    Purpose weights = stretched, heights = stretched;
    weights.role = TEXTURE_SPLAT;
    heights.role = TEXTURE_HEIGHT;
    for (uint32_t i = 0; i < terrain->splat_count; i++) {
        add_use(gathering, terrain->splats[i], "splat map", NULL, weights);
    }
    add_use(gathering, terrain->heightmap, "heightmap", NULL, heights);
}

static void add_spares(const Gathering *gathering) {
    g_autoptr(GHashTable) drawn = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < gathering->uses->len; i++) {
        g_hash_table_add(drawn, (char *)g_array_index(gathering->uses, ImageUse, i).image);
    }
    GHashTable *images = gathering->scene->model_images;
    guint count = 0;
    g_autofree void **names = g_hash_table_get_keys_as_array(images, &count);
    qsort(names, count, sizeof *names, text_compare_at);
    for (guint i = 0; i < count; i++) {
        const ModelImage *image = g_hash_table_lookup(images, names[i]);
        if (image->is_spare && !g_hash_table_contains(drawn, names[i])) {
            add_use(gathering, names[i], "other maps", NULL, (Purpose){0});
        }
    }
}

GArray *scene_image_uses(const Scene *scene, RoleSource source) {
    const Gathering gathering = {scene, source, g_array_new(FALSE, FALSE, sizeof(ImageUse))};
    g_autoptr(GHashTable) met = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    for (uint32_t i = 0; i < scene->objects->len; i++) {
        const Object *object = scene_object(scene, i);
        const uint64_t pair = (uint64_t)object->mesh * scene->materials->len + object->material;
        if (!g_hash_table_contains(met, &pair)) {
            g_hash_table_add(met, g_memdup2(&pair, sizeof pair));
            add_material(&gathering, scene_material(scene, object->material),
                         scene_mesh(scene, object->mesh));
        }
    }
    if (scene->terrain.layer_count > 0) {
        add_terrain(&gathering, &scene->terrain);
    }
    for (uint32_t i = 0; i < scene->environment_count; i++) {
        const Purpose sky = {.role = TEXTURE_SKY, .wraps = {WRAP_CLAMP, WRAP_CLAMP}};
        add_use(&gathering, scene->environment[i], "environment", NULL, sky);
    }
    add_spares(&gathering);
    return gathering.uses;
}

#include "render/surface.h"

#include "base/limits.h"
#include "gpu/context.h"

// Arrays are copies, so they get a budget. Textures beyond it keep a surface of their own.
enum { MOST_ARRAY_BYTES = 256 << 20, LEAST_STORAGE_BLOCK = 1 << 27 };

_Static_assert((int)MOST_SLOTS <= UNIT_ENVIRONMENT, "each slot has a texture unit");
_Static_assert((sizeof(MaterialBlock) + MOST_SLOTS * sizeof(SlotBlock)) * 2 * LIMIT_MATERIALS <=
                   LEAST_STORAGE_BLOCK,
               "every driver's storage block holds all materials");

// A surface while materials still join it.
typedef struct Group {
    uint32_t number;
    GArray *members;               // of place numbers
    GPtrArray *layers[MOST_SLOTS]; // the different textures in each slot
} Group;

typedef struct Grouping {
    const WorldDesc *desc;
    GPtrArray *groups;
    GHashTable *by_key;
    size_t array_bytes;
} Grouping;

static void group_destroy(void *pointer) {
    Group *group = pointer;
    g_array_unref(group->members);
    for (size_t slot = 0; slot < MOST_SLOTS; slot++) {
        g_clear_pointer(&group->layers[slot], g_ptr_array_unref);
    }
    g_free(group);
}

static Finish finish_at(const Grouping *grouping, uint32_t place) {
    return finish_of(grouping->desc, place / 2, place % 2);
}

// Spells out whatever goes into the program, the pipeline or a sampler. With `by_shape`, textures
// count as equal if one array could hold them.
static char *surface_key(const Finish *finish, bool by_shape) {
    const Material *material = finish->material;
    const Sampling sampling = material->sampling;
    const Color border = sampling.border_color;
    const Stencil stencil = material->stencil;
    GString *key = g_string_new(NULL);
    g_string_printf(key, "%d %d %d %d %d %d %d %d %d", finish->blend, material->cull,
                    material->mapping, material->cube_layout, material->vertex_colors,
                    material_is_lit(material), material->reflectivity > 0, material->mirror,
                    material->terrain);
    g_string_append_printf(key, "/%d %d %d %d %d/%d %a %a %d %d %d %d %d %d/%u %u %u",
                           stencil.enabled, stencil.ref, stencil.mask, stencil.compare,
                           stencil.write, sampling.filter, sampling.anisotropy, sampling.lod_bias,
                           sampling.wrap_u, sampling.wrap_v, border.r, border.g, border.b, border.a,
                           finish->slots.colors, finish->slots.normals, finish->slots.light_maps);
    for (uint32_t i = 0; i < material->layer_count; i++) {
        g_string_append_printf(key, " %d", material->layers[i].op);
    }
    if (!gpu_info()->has_vertex_storage) {
        g_string_append_printf(key, "/%p %d", (const void *)material, finish->for_model);
    }
    for (uint32_t slot = 0; slot < slot_total(finish->slots); slot++) {
        const Texture *texture = finish->textures[slot];
        if (texture && by_shape) {
            g_string_append_printf(key, "/%u %u %u %u %.4s %d", texture->width, texture->height,
                                   texture->levels, texture->gl_format, texture->swizzle,
                                   texture->is_srgb);
        } else {
            g_string_append_printf(key, "/%p", (const void *)texture);
        }
    }
    return g_string_free(key, FALSE);
}

// Splat maps are painted on, so a copy would go stale. Most desktop drivers keep ETC2 and EAC
// unpacked behind the scenes, and a copy of those has no path that can be relied on.
static bool suits_arrays(const Finish *finish) {
    bool suits = finish->blend >= BLEND_ALPHA && !finish->material->terrain;
    for (uint32_t slot = 0; slot < slot_total(finish->slots); slot++) {
        suits &= !finish->textures[slot] || finish->textures[slot]->format < FORMAT_ETC2_RGB;
    }
    return suits;
}

// With its mips.
static size_t texture_bytes(const Texture *texture) {
    const FormatInfo *format = format_info(texture->format);
    const size_t side = format->block_side;
    return round_up(texture->width, side) * round_up(texture->height, side) / (side * side) *
           format->block_bytes * 4 / 3;
}

static bool needs_arrays(const Group *group) {
    bool needs = false;
    for (size_t slot = 0; slot < MOST_SLOTS; slot++) {
        needs |= group->layers[slot] && group->layers[slot]->len > 1;
    }
    return needs;
}

// Charges the budget with what the group's arrays would grow by, if that fits.
static bool make_room(Grouping *grouping, const Group *group, const Finish *finish) {
    size_t held = 0;
    size_t added = 0;
    bool has_layers = true;
    for (uint32_t slot = 0; slot < MOST_SLOTS; slot++) {
        const Texture *texture = finish->textures[slot];
        if (texture) {
            held += group->layers[slot]->len * texture_bytes(texture);
        }
        if (texture && !g_ptr_array_find(group->layers[slot], texture, NULL)) {
            added += texture_bytes(texture);
            has_layers &= group->layers[slot]->len < gpu_info()->max_layers;
        }
    }
    const size_t cost = added > 0 && !needs_arrays(group) ? held + added : added;
    const bool fits = has_layers && grouping->array_bytes + cost <= MOST_ARRAY_BYTES;
    grouping->array_bytes += fits ? cost : 0;
    return fits;
}

static Group *find_group(Grouping *grouping, const Finish *finish, bool by_shape) {
    g_autofree char *key = surface_key(finish, by_shape);
    Group *group = g_hash_table_lookup(grouping->by_key, key);
    if (group) {
        return !by_shape || make_room(grouping, group, finish) ? group : NULL;
    }
    group = g_new0(Group, 1);
    group->number = grouping->groups->len;
    group->members = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (size_t slot = 0; slot < MOST_SLOTS; slot++) {
        group->layers[slot] = finish->textures[slot] ? g_ptr_array_new() : NULL;
    }
    g_ptr_array_add(grouping->groups, group);
    g_hash_table_insert(grouping->by_key, g_steal_pointer(&key), group);
    return group;
}

static SurfacePlace join_group(Grouping *grouping, uint32_t place) {
    const Finish finish = finish_at(grouping, place);
    Group *group = suits_arrays(&finish) ? find_group(grouping, &finish, true) : NULL;
    group = group ? group : find_group(grouping, &finish, false);
    for (size_t slot = 0; slot < MOST_SLOTS; slot++) {
        const Texture *texture = finish.textures[slot];
        if (texture && !g_ptr_array_find(group->layers[slot], texture, NULL)) {
            g_ptr_array_add(group->layers[slot], (Texture *)texture);
        }
    }
    g_array_append_val(group->members, place);
    return (SurfacePlace){group->number, group->members->len - 1, finish.textures[0]};
}

// Adds the blocks of the group's materials to `blocks`.
static void write_materials(const Grouping *grouping, const Group *group, Surface *surface,
                            GArray *blocks) {
    const size_t size = material_block_size(surface->finish.slots);
    const size_t start = round_up(blocks->len, gpu_info()->block_alignment);
    surface->materials = (Buffer){.offset = start, .size = group->members->len * size};
    g_array_set_size(blocks, (uint32_t)(start + surface->materials.size));
    for (uint32_t i = 0; i < group->members->len; i++) {
        const Finish finish = finish_at(grouping, g_array_index(group->members, uint32_t, i));
        MaterialBlock *block = (MaterialBlock *)&blocks->data[start + i * size];
        finish_write_block(&finish, block);
        for (size_t slot = 0; slot < MOST_SLOTS; slot++) {
            guint layer = 0;
            if (finish.textures[slot] &&
                g_ptr_array_find(group->layers[slot], finish.textures[slot], &layer)) {
                block->slots[slot].layer = (float)layer;
            }
        }
        const Color color = finish.material->color;
        surface->all_white &= (color.r & color.g & color.b & color.a) == UINT8_MAX;
    }
}

static Surface surface_of(const Grouping *grouping, const Group *group, GArray *blocks) {
    Surface surface = {.finish = finish_at(grouping, g_array_index(group->members, uint32_t, 0)),
                       .material_count = group->members->len,
                       .all_white = true,
                       .environment = grouping->desc->environment,
                       .has_arrays = needs_arrays(group)};
    const Material *material = surface.finish.material;
    const char *label = material->name ? material->name : "material";
    surface.sampler = sampler_create(&material->sampling, label);
    for (size_t slot = 0; surface.has_arrays && slot < MOST_SLOTS; slot++) {
        const GPtrArray *layers = group->layers[slot];
        if (layers) {
            surface.arrays[slot] =
                texture_create_array((const Texture *const *)layers->pdata, layers->len, label);
        }
    }
    write_materials(grouping, group, &surface, blocks);
    return surface;
}

Surfaces surfaces_create(const WorldDesc *desc) {
    const Scene *scene = desc->scene;
    const uint32_t place_count = place_number(scene->materials->len, false);
    g_autofree bool *used = g_new0(bool, place_count + 1);
    for (uint32_t i = 0; i < scene->objects->len; i++) {
        const Object *object = scene_object(scene, i);
        used[place_number(object->material, scene_mesh(scene, object->mesh)->from_model)] = true;
    }
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func(group_destroy);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Grouping grouping = {.desc = desc, .groups = groups, .by_key = by_key};
    const Sampling clamped = {
        .filter = FILTER_TRILINEAR, .wrap_u = WRAP_CLAMP, .wrap_v = WRAP_CLAMP};
    Surfaces surfaces = {.list = g_array_new(FALSE, FALSE, sizeof(Surface)),
                         .places = g_new0(SurfacePlace, place_count),
                         .clamped_sampler = sampler_create(&clamped, "clamped")};
    for (uint32_t place = 0; place < place_count; place++) {
        if (used[place]) {
            surfaces.places[place] = join_group(&grouping, place);
        }
    }
    g_autoptr(GArray) blocks = g_array_new(FALSE, TRUE, 1);
    for (uint32_t i = 0; i < groups->len; i++) {
        const Surface surface = surface_of(&grouping, groups->pdata[i], blocks);
        g_array_append_val(surfaces.list, surface);
    }
    surfaces.materials = buffer_create(blocks->len, blocks->data, "materials");
    for (uint32_t i = 0; i < surfaces.list->len; i++) {
        g_array_index(surfaces.list, Surface, i).materials.name = surfaces.materials.name;
    }
    return surfaces;
}

void surfaces_destroy(Surfaces *surfaces) {
    for (uint32_t i = 0; i < surfaces->list->len; i++) {
        Surface *surface = &g_array_index(surfaces->list, Surface, i);
        sampler_destroy(&surface->sampler);
        for (size_t slot = 0; slot < MOST_SLOTS; slot++) {
            texture_destroy(surface->arrays[slot]);
        }
    }
    g_array_unref(surfaces->list);
    g_free(surfaces->places);
    buffer_destroy(&surfaces->materials);
    sampler_destroy(&surfaces->clamped_sampler);
}

void surface_bind(const Surfaces *surfaces, const Surface *surface) {
    const SlotCounts slots = surface->finish.slots;
    for (uint32_t slot = 0; slot < slot_total(slots); slot++) {
        const Texture *texture =
            surface->has_arrays ? surface->arrays[slot] : surface->finish.textures[slot];
        const bool is_tiled = slot < slots.colors + slots.normals;
        if (texture) {
            texture_bind(slot, texture, is_tiled ? surface->sampler : surfaces->clamped_sampler);
        }
    }
    buffer_bind_uniforms(buffer_range(surface->materials, 0, material_block_size(slots)),
                         BLOCK_MATERIAL);
    if (surface->material_count > 1) {
        buffer_bind_storage(surface->materials, STORAGE_MATERIALS);
    }
}

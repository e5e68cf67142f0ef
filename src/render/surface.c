#include "render/surface.h"

#include "gpu/context.h"

// Arrays are copies, so they get a budget. Textures beyond the budget keep a surface of their own.
enum { MOST_ARRAY_BYTES = 256 << 20 };

_Static_assert((int)MOST_UNITS <= UNIT_SKY_SPECULAR, "a material's units stop short of the sky's");

// A surface in the making.
typedef struct Group {
    uint32_t number;
    GArray *members;               // of place numbers
    GPtrArray *layers[MOST_UNITS]; // the different textures in each unit
} Group;

typedef struct Grouping {
    const WorldDesc *desc;
    GPtrArray *groups;
    GHashTable *by_key;
    GHashTable *samplers;
    size_t array_bytes;
    bool has_mirrors;
} Grouping;

static void group_destroy(void *pointer) {
    Group *group = pointer;
    g_array_unref(group->members);
    for (size_t unit = 0; unit < MOST_UNITS; unit++) {
        g_clear_pointer(&group->layers[unit], g_ptr_array_unref);
    }
    g_free(group);
}

static Finish finish_at(const Grouping *grouping, uint32_t place) {
    return finish_of(grouping->desc, place / 2, place % 2);
}

static void append_sampling(GString *key, const Sampling *sampling) {
    const Color border = sampling->border_color;
    g_string_append_printf(key, " %d %a %a %d %d %d %d %d %d", sampling->filter,
                           sampling->anisotropy, sampling->lod_bias, sampling->wrap_u,
                           sampling->wrap_v, border.r, border.g, border.b, border.a);
}

static void append_unit(GString *key, const Finish *finish, uint32_t number, bool by_shape) {
    const TextureUnit *unit = &finish->units[number];
    const Texture *texture = unit->texture;
    g_string_append_printf(key, "/%d %u %d", unit->use, unit->index,
                           finish_unit_channel(finish, number));
    append_sampling(key, unit->sampling);
    if (texture && by_shape) {
        g_string_append_printf(key, " %u %u %u %u %.4s %d", texture->width, texture->height,
                               texture->levels, texture->gl_format, texture->swizzle,
                               texture->is_srgb);
    } else {
        g_string_append_printf(key, " %p", (const void *)texture);
    }
}

// Spells out whatever goes into the program, the pipeline or a sampler. With `by_shape`, textures
// count as equal if one array could hold them.
static char *surface_key(const Finish *finish, bool by_shape) {
    const Material *material = finish->material;
    const Stencil stencil = material->stencil;
    GString *key = g_string_new(NULL);
    g_string_printf(key, "%d %d %d %d %d %d %d/%d %d %d %d %d/", finish->blend, material->cull,
                    material->mapping, material->cube_layout, material_is_lit(material),
                    material->reflectivity > 0, material->mirror, stencil.enabled, stencil.ref,
                    stencil.mask, stencil.compare, stencil.write);
    g_string_append_c(key, material_is_pbr(material) ? 'P' : 'S');
    g_string_append_c(key, material_scrolls(material) ? '1' : '0');
    g_string_append_c(key, material->detile ? '1' : '0');
    g_string_append_c(key, material->is_water ? '1' : '0');
    for (SlotKind kind = 0; kind < SLOT_COUNT; kind++) {
        if (finish_unit_of(finish, kind)) {
            g_string_append_printf(key, "%d %u %d/", kind, finish->slot_units[kind],
                                   finish_slot_channel(finish, kind));
        }
    }
    for (MeshStream stream = 0; stream < STREAM_COUNT; stream++) {
        g_string_append_c(key, finish->reads_stream[stream] ? '1' : '0');
    }
    for (uint32_t i = 0; i < material->layer_count; i++) {
        g_string_append_printf(key, " %d", material->layers[i].op);
    }
    if (!gpu_info()->has_vertex_storage) {
        g_string_append_printf(key, "/%p %d", (const void *)material, finish->for_model);
    }
    for (uint32_t unit = 0; unit < finish->unit_count; unit++) {
        append_unit(key, finish, unit, by_shape);
    }
    return g_string_free(key, FALSE);
}

// Splat maps are painted on and animations play, so a copy would go stale. Most desktop drivers
// keep ETC2 and EAC unpacked behind the scenes, and a copy of those has no path that can be relied
// on. Detiling knows the mean of only one image.
static bool suits_arrays(const Finish *finish) {
    const Material *material = finish->material;
    bool suits = finish->blend >= BLEND_ALPHA && !material->terrain && !material->detile;
    for (uint32_t unit = 0; unit < finish->unit_count; unit++) {
        const Texture *texture = finish->units[unit].texture;
        suits &= !texture || (texture->format < FORMAT_ETC2_RGB && !texture->changes);
    }
    return suits;
}

// With its mips.
static size_t texture_bytes(const Texture *texture) {
    const size_t blocks = (size_t)format_blocks_across(texture->format, texture->width) *
                          format_blocks_down(texture->format, texture->height);
    return blocks * format_info(texture->format)->block_bytes * 4 / 3;
}

static bool needs_arrays(const Group *group) {
    bool needs = false;
    for (size_t unit = 0; unit < MOST_UNITS; unit++) {
        needs |= group->layers[unit] && group->layers[unit]->len > 1;
    }
    return needs;
}

// Charges the budget with what the group's arrays would grow by, if that fits.
static bool make_room(Grouping *grouping, const Group *group, const Finish *finish) {
    size_t held = 0;
    size_t added = 0;
    bool has_layers = true;
    for (uint32_t unit = 0; unit < MOST_UNITS; unit++) {
        const Texture *texture = finish->units[unit].texture;
        if (texture) {
            held += group->layers[unit]->len * texture_bytes(texture);
        }
        if (texture && !g_ptr_array_find(group->layers[unit], texture, NULL)) {
            added += texture_bytes(texture);
            has_layers &= group->layers[unit]->len < gpu_info()->max_layers;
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
    // A surface's materials lie in one storage block. A full one is followed by another.
    const size_t most_members = gpu_info()->max_storage_bytes / material_block_size(finish);
    if (group && group->members->len < most_members) {
        return !by_shape || make_room(grouping, group, finish) ? group : NULL;
    }
    group = g_new0(Group, 1);
    group->number = grouping->groups->len;
    group->members = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (size_t unit = 0; unit < MOST_UNITS; unit++) {
        group->layers[unit] = finish->units[unit].texture ? g_ptr_array_new() : NULL;
    }
    g_ptr_array_add(grouping->groups, group);
    g_hash_table_insert(grouping->by_key, g_steal_pointer(&key), group);
    return group;
}

static SurfacePlace join_group(Grouping *grouping, uint32_t place) {
    const Finish finish = finish_at(grouping, place);
    Group *group = suits_arrays(&finish) ? find_group(grouping, &finish, true) : NULL;
    group = group ? group : find_group(grouping, &finish, false);
    for (size_t unit = 0; unit < MOST_UNITS; unit++) {
        const Texture *texture = finish.units[unit].texture;
        if (texture && !g_ptr_array_find(group->layers[unit], texture, NULL)) {
            g_ptr_array_add(group->layers[unit], (Texture *)texture);
        }
    }
    g_array_append_val(group->members, place);
    return (SurfacePlace){.surface = group->number, .index = group->members->len - 1};
}

// Adds the blocks of the group's materials to `blocks`.
static void write_materials(const Grouping *grouping, const Group *group, Surface *surface,
                            GArray *blocks) {
    const size_t size = material_block_size(&surface->finish);
    const size_t start = round_up(blocks->len, gpu_info()->block_alignment);
    surface->materials = (Buffer){.offset = start, .size = group->members->len * size};
    g_array_set_size(blocks, (uint32_t)(start + surface->materials.size));
    for (uint32_t i = 0; i < group->members->len; i++) {
        const Finish finish = finish_at(grouping, g_array_index(group->members, uint32_t, i));
        MaterialBlock *block = (MaterialBlock *)&blocks->data[start + i * size];
        finish_write_block(&finish, block);
        for (size_t unit = 0; unit < MOST_UNITS; unit++) {
            guint layer = 0;
            if (finish.units[unit].texture &&
                g_ptr_array_find(group->layers[unit], finish.units[unit].texture, &layer)) {
                block->units[unit].array_layer = (float)layer;
            }
        }
        const Color color = finish.material->color;
        surface->all_white &= (color.r & color.g & color.b & color.a) == UINT8_MAX;
    }
}

static void free_sampler(void *sampler) {
    sampler_destroy(sampler);
    g_free(sampler);
}

static Sampler shared_sampler(GHashTable *samplers, const Sampling *sampling) {
    g_autoptr(GString) key = g_string_new(NULL);
    append_sampling(key, sampling);
    Sampler *sampler = g_hash_table_lookup(samplers, key->str);
    if (!sampler) {
        sampler = g_new(Sampler, 1);
        *sampler = sampler_create(sampling, "material");
        g_hash_table_insert(samplers, g_strdup(key->str), sampler);
    }
    return *sampler;
}

static const char *surface_name(const Surface *surface) {
    const char *name = surface->finish.material->name;
    return name ? name : "material";
}

static Surface surface_of(const Grouping *grouping, const Group *group, GArray *blocks) {
    Surface surface = {.finish = finish_at(grouping, g_array_index(group->members, uint32_t, 0)),
                       .material_count = group->members->len,
                       .all_white = true,
                       .may_be_reflected = grouping->has_mirrors,
                       .sky = grouping->desc->sky,
                       .has_arrays = needs_arrays(group)};
    surface.takes_shadows =
        grouping->desc->scene->shadows && material_takes_light(surface.finish.material);
    for (size_t unit = 0; unit < surface.finish.unit_count; unit++) {
        surface.samplers[unit] =
            shared_sampler(grouping->samplers, surface.finish.units[unit].sampling);
        const GPtrArray *layers = group->layers[unit];
        if (surface.has_arrays && layers) {
            surface.arrays[unit] = texture_create_array((const Texture *const *)layers->pdata,
                                                        layers->len, surface_name(&surface));
        }
    }
    if (surface.finish.material->terrain && surface.finish.units[0].texture) {
        const Terrain *terrain = surface.finish.terrain;
        surface.terrain = layer_stacks_create(terrain, surface.finish.material,
                                              &grouping->desc->textures[terrain->material]);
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
    Surfaces surfaces = {.list = g_array_new(FALSE, FALSE, sizeof(Surface)),
                         .places = g_new0(SurfacePlace, place_count),
                         .samplers =
                             g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_sampler)};
    Grouping grouping = {.desc = desc,
                         .groups = groups,
                         .by_key = by_key,
                         .samplers = surfaces.samplers,
                         .has_mirrors = scene_has_mirrors(scene)};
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
        for (size_t unit = 0; unit < MOST_UNITS; unit++) {
            texture_destroy(surface->arrays[unit]);
        }
        layer_stacks_destroy(&surface->terrain);
    }
    g_array_unref(surfaces->list);
    g_free(surfaces->places);
    buffer_destroy(&surfaces->materials);
    g_hash_table_unref(surfaces->samplers);
}

bool surfaces_check_units(const Surfaces *surfaces, Error *error) {
    for (uint32_t i = 0; i < surfaces->list->len; i++) {
        const Surface *surface = &g_array_index(surfaces->list, Surface, i);
        const Finish *finish = &surface->finish;
        const uint32_t of_sky = (material_reflects(finish->material) && surface->sky.cube) +
                                (material_is_pbr(finish->material) ? SKY_LIGHT_TEXTURES : 0U);
        const uint32_t drawn = (uint32_t)surface->takes_shadows + finish->material->is_water;
        const uint32_t images = finish->unit_count + layer_stacks_total(&surface->terrain);
        if (images + of_sky + drawn > gpu_info()->max_texture_units) {
            return FAIL(error,
                        "the material \"%s\" reads %u images%s%s, and %s takes %u textures in one "
                        "draw; leave out a layer or a map",
                        surface_name(surface), images, of_sky ? " and the sky" : "",
                        surface->takes_shadows ? " and the shadows" : "",
                        gpu_info()->names.renderer, gpu_info()->max_texture_units);
        }
    }
    return true;
}

void surface_bind(const Surface *surface) {
    const Finish *finish = &surface->finish;
    for (uint32_t unit = 0; unit < finish->unit_count; unit++) {
        const Texture *texture =
            surface->has_arrays ? surface->arrays[unit] : finish->units[unit].texture;
        if (texture) {
            texture_bind(unit, texture, surface->samplers[unit]);
        }
    }
    if (layer_stacks_total(&surface->terrain) > 0) {
        layer_stacks_bind(&surface->terrain, surface->samplers[0]);
    }
    buffer_bind_uniforms(buffer_range(surface->materials, 0, material_block_size(finish)),
                         BLOCK_MATERIAL);
    if (surface->material_count > 1) {
        buffer_bind_storage(surface->materials, STORAGE_MATERIALS);
    }
}

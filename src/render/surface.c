#include "render/surface.h"

#include "shaders/bindings.h"

// std140, as in shaders/surface.glsl.
typedef struct SurfaceBlock {
    vec4 color;
    vec4 uv_maps[COLOR_UNITS];
    vec4 light_map_uv_map;
    uint32_t layer_ops[COLOR_UNITS];
    vec2 normal_scale, terrain_size;
    float alpha_cutoff;
    uint32_t alpha_compare;
    float reflectivity, lod_bias, anisotropy;
    uint32_t levels_blended;
} SurfaceBlock;

static Blend resolve_blend(const Material *material, const Texture *texture) {
    if (material->mirror) {
        return BLEND_OPAQUE;
    }
    if (material->blend != BLEND_AUTO) {
        return material->blend;
    }
    const bool see_through_texture = texture && texture->translucent && !material->terrain;
    if (see_through_texture && texture->premultiplied) {
        return BLEND_PREMULTIPLIED;
    }
    const Sampling *sampling = &material->sampling;
    const bool see_through_border =
        texture && sampling->border_color.a < 255 &&
        (sampling->wrap_u == WRAP_BORDER || sampling->wrap_v == WRAP_BORDER);
    return see_through_texture || see_through_border || material->color.a < 255 ? BLEND_ALPHA
                                                                                : BLEND_OPAQUE;
}

// From a mesh's UV to the image's, whose v runs down from its top row.
static void set_uv_map(vec4 map, const float tiling[2], UvOrigin origin, bool for_model) {
    map[0] = tiling[0];
    map[1] = tiling[1];
    map[2] = map[3] = 0;
    if (origin == UV_ORIGIN_BOTTOM_LEFT && for_model) {
        map[1] = -tiling[1];
        map[3] = 1;
    } else if (origin == UV_ORIGIN_BOTTOM_LEFT) {
        // A shape stays upright; only the corner that the tiles start from moves.
        map[3] = 1 - tiling[1];
    }
}

uint32_t filter_levels_blended(Filter filter) {
    if (filter == FILTER_NEAREST || filter == FILTER_LINEAR) {
        return 0;
    }
    return filter == FILTER_TRILINEAR ? 2 : 1;
}

static SurfaceBlock fill_block(const Surface *surface, const Terrain *terrain, bool for_model) {
    const Material *material = surface->material;
    SurfaceBlock block = {
        .terrain_size = {terrain->size[0], terrain->size[1]},
        .alpha_cutoff = material->alpha_cutoff,
        .alpha_compare = material->alpha_compare,
        .reflectivity = material->reflectivity,
        .lod_bias = material->sampling.lod_bias,
        .anisotropy = sampler_anisotropy(&material->sampling),
        .levels_blended = filter_levels_blended(material->sampling.filter),
    };
    color_to_linear(material->color, block.color);
    if (material->blend == BLEND_AUTO && surface->blend == BLEND_PREMULTIPLIED) {
        glm_vec3_scale(block.color, block.color[3], block.color);
    }
    set_uv_map(block.uv_maps[0], material->tiling, material->uv_origin, for_model);
    set_uv_map(block.light_map_uv_map, (vec2){1, 1}, material->uv_origin, for_model);
    for (uint32_t i = 0; i < material->layer_count; i++) {
        set_uv_map(block.uv_maps[i + 1], material->layers[i].tiling, material->uv_origin,
                   for_model);
        block.layer_ops[i + 1] = material->layers[i].op;
    }
    for (uint32_t i = 0; material->terrain && i < terrain->layer_count; i++) {
        const float tiles = 1 / terrain->layers[i].tile_size;
        set_uv_map(block.uv_maps[i], (vec2){tiles, tiles}, UV_ORIGIN_TOP_LEFT, false);
    }
    // Where the image lies against the mesh's tangents, its slopes turn round with it.
    const bool green_down = material->normal_map && material->normal_green == NORMAL_GREEN_DOWN;
    block.normal_scale[0] = material->bump_strength * copysignf(1, block.uv_maps[0][0]);
    block.normal_scale[1] =
        material->bump_strength * copysignf(1, block.uv_maps[0][1]) * (green_down ? -1.0F : 1.0F);
    return block;
}

Surface *surface_create(const WorldDesc *desc, uint32_t material, bool for_model) {
    Surface *surface = g_new0(Surface, 1);
    surface->material = scene_material(desc->scene, material);
    surface->textures = desc->textures[material];
    surface->environment = desc->environment;
    if (!surface->material->texturing) {
        memset(surface->textures.colors, 0, sizeof surface->textures.colors);
    }
    surface->blend = resolve_blend(surface->material, surface->textures.colors[0]);

    const char *label = surface->material->name ? surface->material->name : "material";
    const Sampling clamped = {
        .filter = FILTER_TRILINEAR, .wrap_u = WRAP_CLAMP, .wrap_v = WRAP_CLAMP};
    surface->sampler = sampler_create(&surface->material->sampling, label);
    surface->clamped_sampler = sampler_create(&clamped, label);
    const SurfaceBlock block = fill_block(surface, &desc->scene->terrain, for_model);
    surface->block = buffer_create(sizeof block, &block, label);
    return surface;
}

void surface_destroy(Surface *surface) {
    if (surface) {
        sampler_destroy(&surface->sampler);
        sampler_destroy(&surface->clamped_sampler);
        buffer_destroy(&surface->block);
        g_free(surface);
    }
}

static void bind_present(uint32_t unit, const Texture *const *textures, uint32_t count,
                         Sampler sampler) {
    for (uint32_t i = 0; i < count; i++) {
        if (textures[i]) {
            texture_bind(unit + i, textures[i], sampler);
        }
    }
}

void surface_bind(const Surface *surface) {
    const MaterialTextures *textures = &surface->textures;
    bind_present(UNIT_COLORS, textures->colors, COLOR_UNITS, surface->sampler);
    bind_present(UNIT_NORMALS, &textures->normals, 1, surface->sampler);
    bind_present(UNIT_LIGHT_MAP, &textures->light_map, 1, surface->clamped_sampler);
    bind_present(UNIT_SPLATS, textures->splats, TERRAIN_MAX_SPLATS, surface->clamped_sampler);
    buffer_bind_uniforms(surface->block, BLOCK_SURFACE, 0, surface->block.size);
}

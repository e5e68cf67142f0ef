#include "render/features.h"

static void define_as(GString *defines, const char *name, uint32_t value) {
    g_string_append_printf(defines, "#define %s %u\n", name, value);
}

// A feature that is off is left undefined.
static void define(GString *defines, const char *name, uint32_t value) {
    if (value) {
        define_as(defines, name, value);
    }
}

// The base colour is a strip whatever its shape. A map may as well be the same on every face.
static bool is_strip(const Material *material, const TextureUnit *unit) {
    if (material->cube_layout != CUBE_LAYOUT_STRIP || unit->use != UNIT_FOR_SLOT ||
        !unit->texture) {
        return false;
    }
    return unit->index == SLOT_COLOR ||
           (slot_info(unit->index)->lie == SLOT_TILED &&
            unit->texture->width == CUBE_FACES * unit->texture->height);
}

static bool is_detiled(const Material *material, const TextureUnit *unit) {
    return material->detile && unit->use == UNIT_FOR_SLOT && unit->texture &&
           slot_info(unit->index)->lie == SLOT_TILED && !is_strip(material, unit);
}

static void define_terrain(GString *defines, const LayerStacks *stacks) {
    if (stacks->counts[STACK_COLORS] > 0) {
        define_as(defines, slot_info(SLOT_COLOR)->define, 0); // the views look at the first layer
    }
    define(defines, "TERRAIN", stacks->counts[STACK_COLORS]);
    define(defines, "RELIEFS", stacks->counts[STACK_RELIEFS]);
    define(defines, "DETILED_LAYERS", stacks->detiled);
    define(defines, "TRIPLANAR_LAYERS", stacks->triplanar);
    define(defines, "HEIGHT_LAYERS", stacks->with_heights);
}

static void define_slots(GString *defines, const Finish *finish) {
    for (SlotKind kind = 0; kind < SLOT_COUNT; kind++) {
        const TextureUnit *unit = finish_unit_of(finish, kind);
        const SlotInfo *slot = slot_info(kind);
        if (unit) {
            define_as(defines, slot->define, finish->slot_units[kind]);
        }
        if (unit && (slot->role == ROLE_NORMALS || slot->role == ROLE_HEIGHT)) {
            define(defines, "NORMAL_MAP_SIGNED", format_info(unit->texture->format)->is_signed);
            define(defines, "NORMAL_MAP_TWO_CHANNELS", !unit->texture->has_blue);
        }
    }
    define(defines, "ROUGHNESS_IS_GLOSS", finish_unit_of(finish, SLOT_GLOSS) != NULL);
    define(defines, "PREMULTIPLIED", finish->blend == BLEND_PREMULTIPLIED);
}

// These decide how the materials' buffer is laid out, so every effect has them.
static void define_units(GString *defines, const Surface *surface) {
    const Finish *finish = &surface->finish;
    uint32_t one_channel_units = 0, strip_units = 0, detiled_units = 0;
    bool needs_taps = false;
    for (uint32_t i = 0; i < finish->unit_count; i++) {
        const TextureUnit *unit = &finish->units[i];
        one_channel_units |= finish_unit_channel(finish, i) != SLOT_RGBA ? 1U << i : 0;
        strip_units |= is_strip(finish->material, unit) ? 1U << i : 0;
        detiled_units |= is_detiled(finish->material, unit) ? 1U << i : 0;
        needs_taps |= sampler_leaves_anisotropy_to_shader(unit->sampling);
    }
    define_slots(defines, finish);
    define_terrain(defines, &surface->terrain);
    define(defines, "LAYERS", finish_count_units(finish, UNIT_FOR_LAYER));
    define(defines, "SPLATS", finish_count_units(finish, UNIT_FOR_SPLAT));
    define_as(defines, "LAST_UNIT", finish->unit_count - 1);
    define(defines, "ONE_CHANNEL_UNITS", one_channel_units);
    define(defines, "STRIP_UNITS", strip_units);
    define(defines, "DETILED_UNITS", detiled_units);
    define(defines, "SOFTWARE_ANISOTROPY", needs_taps);
    define(defines, "SECOND_UVS", finish->reads_stream[STREAM_SECOND_UVS]);
    define(defines, "SCROLLS", material_scrolls(finish->material));
    define(defines, "MANY_MATERIALS", surface->material_count > 1);
    define(defines, "ARRAY_TEXTURES", surface->has_arrays);
}

static void define_base_color(GString *defines, const Surface *surface) {
    const Material *material = surface->finish.material;
    const Texture *texture = surface->finish.units[0].texture;
    define(defines, "WHITE", surface->all_white);
    // Under `pbr`, exposure is for the light that leaves the surface.
    if (texture && !material->terrain && !material_is_pbr(material)) {
        define(defines, "HDR_TEXTURE", format_info(texture->format)->is_float);
    }
    define(defines, "VERTEX_COLORS", surface->finish.reads_stream[STREAM_COLORS]);
    define(defines, "AFFINE", material->mapping == MAPPING_AFFINE);
}

void define_sky(GString *defines, const Sky *sky) {
    if (sky->cube) {
        define(defines, "SKY", true);
        define(defines, "HDR_SKY", format_info(sky->cube->format)->is_float);
        define(defines, "TONE_NEUTRAL", sky->tone_map == TONE_MAP_NEUTRAL);
        define(defines, "TONE_ACES", sky->tone_map == TONE_MAP_ACES);
    }
}

static void define_lighting(GString *defines, const Surface *surface, uint32_t effect) {
    const Material *material = surface->finish.material;
    const bool sky_mirror = material->mirror && effect == VIEW_COLOR;
    define(defines, "PBR", material_is_pbr(material));
    define(defines, "LIT", material_is_lit(material));
    define(defines, "REFLECTIVE", material->reflectivity > 0 && !material->is_water);
    define(defines, "MIRROR", sky_mirror && !material->is_water);
    define(defines, "WATER", material->is_water);
    define(defines, "OWN_REFLECTION", effect == EFFECT_WATER);
    define(defines, "SHADOWS", surface->takes_shadows);
    define(defines, "MULTIPLICATIVE", surface->finish.blend == BLEND_MULTIPLICATIVE);
    if (material_is_pbr(material) || material->reflectivity > 0 || sky_mirror) {
        define_sky(defines, &surface->sky);
    }
}

static bool shows_channel(uint32_t effect) {
    return effect >= VIEW_R && effect <= VIEW_A;
}

static void define_inspection(GString *defines, const Surface *surface, uint32_t effect) {
    const Texture *texture = surface->finish.units[0].texture;
    define(defines, "INSPECT", true);
    define(defines, "SHOW_MIP", effect == VIEW_MIP);
    define(defines, "SHOW_UV", effect == VIEW_UV);
    define(defines, "SHOW_NORMALS", effect == VIEW_NORMALS);
    define(defines, "SHOW_DENSITY", effect == VIEW_DENSITY);
    if (texture || surface->finish.unit_count > 1) {
        define_as(defines, "FIRST_IMAGE", texture ? 0 : 1);
    }
    if (view_shows_matter(effect)) {
        define_as(defines, "SHOW_MATTER", effect - VIEW_ROUGHNESS);
    }
    if (shows_channel(effect)) {
        define_as(defines, "SHOW_CHANNEL", effect - VIEW_R);
        define(defines, "CHANNEL_IS_DATA", effect == VIEW_A || (texture && !texture->is_srgb));
    }
}

static void define_alpha_test(GString *defines, const Surface *surface, uint32_t effect) {
    const Blend blend = surface->finish.blend;
    // A channel's view is for seeing every texel, those that are cut out too.
    if (shows_channel(effect)) {
        return;
    }
    // A shadow map holds one depth, so what blends casts a whole shadow or none.
    const bool casts_by_alpha = effect == EFFECT_SHADOW && surface_blends(surface);
    define(defines, "COVERAGE", blend == BLEND_COVERAGE && effect == VIEW_COLOR);
    define(defines, "CUTOUT",
           blend == BLEND_CUTOUT || casts_by_alpha ||
               (blend == BLEND_COVERAGE && effect != VIEW_COLOR));
}

const Program *surface_program(const Surface *surface, const Viewpoint *viewpoint,
                               const char *more_defines, SurfacePrograms *kept, Programs *programs,
                               Error *error) {
    const uint32_t effect = viewpoint->effect;
    g_assert(effect < EFFECT_COUNT);
    const Program **program = &kept->of[effect];
    if (*program) {
        return *program;
    }
    g_autoptr(GString) defines = g_string_new(more_defines);
    // For the camera too, which clips nothing: a second program would double the compiling.
    define(defines, "CLIPPED", surface->may_be_reflected);
    define(defines, "LACKS_NORMALS", surface->lacks_normals);
    define_units(defines, surface);
    define_base_color(defines, surface);
    if (effect == VIEW_COLOR || effect == EFFECT_MIRROR_TINT || effect == EFFECT_WATER) {
        define_lighting(defines, surface, effect);
    } else if (effect == EFFECT_SHADOW) {
        define(defines, "CASTS_SHADOW", true);
    } else {
        define_inspection(defines, surface, effect);
    }
    define_alpha_test(defines, surface, effect);
    const ProgramSource source = {
        .vertex = "surface.vert", .fragment = "surface.frag", .defines = defines->str};
    *program = programs_get(programs, source, error);
    return *program;
}

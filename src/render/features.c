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

static bool is_strip(const Material *material, const Texture *map) {
    return map->width == CUBE_FACES * map->height && material->cube_layout == CUBE_LAYOUT_STRIP;
}

static void define_normal_map(GString *defines, const Material *material, const Texture *normals) {
    define(defines, "NORMAL_MAP_SIGNED", format_info(normals->format)->is_signed);
    define(defines, "NORMAL_MAP_TWO_CHANNELS", !normals->has_blue);
    define(defines, "NORMAL_MAP_STRIP", is_strip(material, normals));
}

static void define_slot(GString *defines, const Finish *finish, uint32_t number) {
    const TextureUnit *unit = &finish->units[number];
    const SlotInfo *slot = slot_info(unit->index);
    define_as(defines, slot->define, number);
    if (slot->role == ROLE_NORMALS || slot->role == ROLE_HEIGHT) {
        define_normal_map(defines, finish->material, unit->texture);
    } else if (unit->index == SLOT_OPACITY) {
        define(defines, "OPACITY_MAP_STRIP", is_strip(finish->material, unit->texture));
        define(defines, "PREMULTIPLIED", finish->blend == BLEND_PREMULTIPLIED);
    }
}

// These decide how the materials' buffer is laid out, so every effect has them.
static void define_units(GString *defines, const Surface *surface) {
    const Finish *finish = &surface->finish;
    uint32_t one_channel_units = 0;
    bool needs_taps = false;
    for (uint32_t i = 0; i < finish->unit_count; i++) {
        const TextureUnit *unit = &finish->units[i];
        if (unit->use == UNIT_FOR_SLOT && unit->texture) {
            define_slot(defines, finish, i);
        }
        one_channel_units |= finish_channel(finish, i) != SLOT_RGBA ? 1U << i : 0;
        needs_taps |= sampler_leaves_anisotropy_to_shader(unit->sampling);
    }
    if (finish->material->terrain && finish->units[0].texture) {
        define_as(defines, slot_info(SLOT_COLOR)->define, 0); // the views look at the first layer
        define(defines, "TERRAIN", finish_count_units(finish, UNIT_FOR_TERRAIN_LAYER));
    }
    define(defines, "LAYERS", finish_count_units(finish, UNIT_FOR_LAYER));
    define(defines, "SPLATS", finish_count_units(finish, UNIT_FOR_SPLAT));
    define_as(defines, "LAST_UNIT", finish->unit_count - 1);
    define(defines, "ONE_CHANNEL_UNITS", one_channel_units);
    define(defines, "SOFTWARE_ANISOTROPY", needs_taps);
    define(defines, "SECOND_UVS", finish->reads_stream[STREAM_SECOND_UVS]);
    define(defines, "MANY_MATERIALS", surface->material_count > 1);
    define(defines, "ARRAY_TEXTURES", surface->has_arrays);
}

static void define_base_color(GString *defines, const Surface *surface) {
    const Material *material = surface->finish.material;
    const Texture *texture = surface->finish.units[0].texture;
    define(defines, "WHITE", surface->all_white);
    if (texture && !material->terrain) {
        define(defines, "STRIP", material->cube_layout == CUBE_LAYOUT_STRIP);
        define(defines, "HDR_TEXTURE", format_info(texture->format)->is_float);
    }
    define(defines, "VERTEX_COLORS", surface->finish.reads_stream[STREAM_COLORS]);
    define(defines, "AFFINE", material->mapping == MAPPING_AFFINE);
}

const char *environment_defines(const Texture *environment) {
    if (!environment) {
        return "";
    }
    return format_info(environment->format)->is_float ? "#define SKY\n#define HDR_SKY\n"
                                                      : "#define SKY\n";
}

static void define_lighting(GString *defines, const Surface *surface, uint32_t effect) {
    const Material *material = surface->finish.material;
    const bool sky_mirror = material->mirror && effect != EFFECT_MIRROR_TINT;
    define(defines, "LIT", material_is_lit(material));
    define(defines, "REFLECTIVE", material->reflectivity > 0);
    define(defines, "MIRROR", sky_mirror);
    define(defines, "MULTIPLICATIVE", surface->finish.blend == BLEND_MULTIPLICATIVE);
    if (material->reflectivity > 0 || sky_mirror) {
        g_string_append(defines, environment_defines(surface->environment));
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
    if (shows_channel(effect)) {
        define_as(defines, "SHOW_CHANNEL", effect - VIEW_R);
        define(defines, "CHANNEL_IS_DATA", effect == VIEW_A || (texture && !texture->is_srgb));
    }
}

const Program *surface_program(const Surface *surface, const Viewpoint *viewpoint,
                               const char *more_defines, SurfacePrograms *kept, Programs *programs,
                               Error *error) {
    const uint32_t effect = viewpoint->effect;
    g_assert(effect < EFFECT_COUNT);
    const Program **program = viewpoint->reflected ? &kept->clipped[effect] : &kept->plain[effect];
    if (*program) {
        return *program;
    }
    g_autoptr(GString) defines = g_string_new(more_defines);
    define(defines, "CLIPPED", viewpoint->reflected);
    define(defines, "LACKS_NORMALS", surface->lacks_normals);
    define_units(defines, surface);
    define_base_color(defines, surface);
    if (effect == VIEW_COLOR || effect == EFFECT_MIRROR_TINT) {
        define_lighting(defines, surface, effect);
    } else {
        define_inspection(defines, surface, effect);
    }
    // A channel's view is for seeing every texel, those that are cut out too.
    if (!shows_channel(effect)) {
        const bool coverage = surface->finish.blend == BLEND_COVERAGE;
        define(defines, "COVERAGE", coverage && effect == VIEW_COLOR);
        define(defines, "CUTOUT",
               surface->finish.blend == BLEND_CUTOUT || (coverage && effect != VIEW_COLOR));
    }
    const ProgramSource source = {
        .vertex = "surface.vert", .fragment = "surface.frag", .defines = defines->str};
    *program = programs_get(programs, source, error);
    return *program;
}

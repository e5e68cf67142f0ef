#include "render/features.h"

#include "gpu/context.h"

static void define(GString *defines, const char *name, uint32_t value) {
    if (value) {
        g_string_append_printf(defines, "#define %s %u\n", name, value);
    }
}

// These decide how the materials' buffer is laid out, so every look has them.
static void define_slots(GString *defines, const Surface *surface) {
    const Finish *finish = &surface->finish;
    define(defines, "MANY_MATERIALS", surface->material_count > 1);
    define(defines, "ARRAY_TEXTURES", surface->has_arrays);
    define(defines, "TEXTURED", finish->textures[0] != NULL);
    if (finish->material->terrain && finish->textures[0]) {
        define(defines, "TERRAIN", finish->slots.colors);
    } else {
        define(defines, "LAYERS", finish->slots.colors - 1);
    }
    define(defines, "NORMAL_MAP", finish->slots.normals);
    define(defines, "LIGHT_MAP", finish->slots.light_maps);
    define(defines, "SPLATS", finish->slots.splats);
}

static void define_base_color(GString *defines, const Surface *surface) {
    const Material *material = surface->finish.material;
    const Texture *texture = surface->finish.textures[0];
    define(defines, "WHITE", surface->all_white);
    define(defines, "OWN_ANISOTROPY",
           gpu_info()->is_software && sampler_anisotropy(&material->sampling) > 1);
    if (texture && !material->terrain) {
        define(defines, "STRIP", material->cube_layout == CUBE_LAYOUT_STRIP);
        define(defines, "HDR_TEXTURE", format_info(texture->format)->is_float);
    }
    define(defines, "VERTEX_COLORS", material->vertex_colors);
    define(defines, "AFFINE", material->mapping == MAPPING_AFFINE);
}

static void define_normal_map(GString *defines, const Surface *surface) {
    if (!surface->finish.slots.normals) {
        return;
    }
    const Texture *normals = surface->finish.textures[surface->finish.slots.colors];
    define(defines, "NORMAL_MAP_SIGNED", format_info(normals->format)->is_signed);
    define(defines, "NORMAL_MAP_TWO_CHANNELS", !normals->has_blue);
    define(defines, "NORMAL_MAP_STRIP",
           surface->finish.material->cube_layout == CUBE_LAYOUT_STRIP &&
               normals->width == CUBE_FACES * normals->height);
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
    const Texture *texture = surface->finish.textures[0];
    define(defines, "INSPECT", true);
    define(defines, "SHOW_MIP", effect == VIEW_MIP);
    define(defines, "SHOW_UV", effect == VIEW_UV);
    define(defines, "SHOW_NORMALS", effect == VIEW_NORMALS);
    if (shows_channel(effect)) {
        g_string_append_printf(defines, "#define SHOW_CHANNEL %u\n", effect - VIEW_R);
        define(defines, "CHANNEL_IS_DATA", effect == VIEW_A || (texture && !texture->is_srgb));
    }
}

const Program *surface_program(Surface *surface, Programs *programs, const Viewpoint *view,
                               bool world_space, Error *error) {
    const uint32_t effect = view->effect;
    const Program **program = &surface->programs[effect][world_space][view->reflected];
    if (*program) {
        return *program;
    }
    g_autoptr(GString) defines = g_string_new(NULL);
    define(defines, "WORLD_SPACE", world_space);
    define(defines, "CLIPPED", view->reflected);
    define_slots(defines, surface);
    define_base_color(defines, surface);
    define_normal_map(defines, surface);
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
    const ProgramSource source = {"surface.vert", "surface.frag", .defines = defines->str};
    *program = programs_get(programs, source, error);
    return *program;
}

bool surface_needs_normals(const Surface *surface, const Viewpoint *view) {
    const Material *material = surface->finish.material;
    return material_is_lit(material) || material->reflectivity > 0 || material->mirror ||
           view->effect == VIEW_NORMALS;
}

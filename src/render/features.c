#include "render/features.h"

#include "gpu/context.h"
#include "shaders/bindings.h"

static void define(GString *defines, const char *name, uint32_t value) {
    if (value) {
        g_string_append_printf(defines, "#define %s %u\n", name, value);
    }
}

static uint32_t count_present(const Texture *const *textures, uint32_t most) {
    uint32_t count = 0;
    while (count < most && textures[count]) {
        count++;
    }
    return count;
}

static void define_base_color(GString *defines, const Surface *surface) {
    const Material *material = surface->material;
    const Texture *const *colors = surface->textures.colors;
    const Color color = material->color;
    define(defines, "WHITE", (color.r & color.g & color.b & color.a) == 255);
    define(defines, "TEXTURED", colors[0] != NULL);
    define(defines, "OWN_ANISOTROPY",
           gpu_info()->is_software && sampler_anisotropy(&material->sampling) > 1);
    if (material->terrain) {
        define(defines, "TERRAIN", count_present(colors, COLOR_UNITS));
        define(defines, "SPLATS", count_present(surface->textures.splats, TERRAIN_MAX_SPLATS));
    } else {
        define(defines, "LAYERS", count_present(colors + 1, MATERIAL_MAX_LAYERS));
        define(defines, "STRIP", colors[0] && material->cube_layout == CUBE_LAYOUT_STRIP);
        define(defines, "HDR_TEXTURE", colors[0] && format_info(colors[0]->format)->is_float);
    }
    define(defines, "VERTEX_COLORS", material->vertex_colors);
    define(defines, "AFFINE", material->mapping == MAPPING_AFFINE);
}

static void define_normal_map(GString *defines, const Surface *surface) {
    const Texture *normals = surface->textures.normals;
    if (!normals) {
        return;
    }
    define(defines, "NORMAL_MAP", true);
    define(defines, "NORMAL_MAP_SIGNED", format_info(normals->format)->is_signed);
    define(defines, "NORMAL_MAP_TWO_CHANNELS", !normals->has_blue);
    define(defines, "NORMAL_MAP_STRIP",
           surface->material->cube_layout == CUBE_LAYOUT_STRIP &&
               normals->width == CUBE_FACES * normals->height);
}

const char *environment_defines(const Texture *environment) {
    if (!environment) {
        return "";
    }
    return format_info(environment->format)->is_float ? "#define SKY\n#define HDR_SKY\n"
                                                      : "#define SKY\n";
}

static void define_lighting(GString *defines, const Surface *surface, uint32_t look) {
    const Material *material = surface->material;
    const bool sky_mirror = material->mirror && look != LOOK_MIRROR_TINT;
    define(defines, "LIGHT_MAP", surface->textures.light_map != NULL);
    define(defines, "LIT", material_is_lit(material));
    define(defines, "REFLECTIVE", material->reflectivity > 0);
    define(defines, "MIRROR", sky_mirror);
    define(defines, "MULTIPLICATIVE", surface->blend == BLEND_MULTIPLICATIVE);
    if (material->reflectivity > 0 || sky_mirror) {
        g_string_append(defines, environment_defines(surface->environment));
    }
}

static bool shows_channel(uint32_t look) {
    return look >= SHADING_R && look <= SHADING_A;
}

static void define_inspection(GString *defines, const Surface *surface, uint32_t look) {
    const Texture *texture = surface->textures.colors[0];
    define(defines, "INSPECT", true);
    define(defines, "SHOW_MIP", look == SHADING_MIP);
    define(defines, "SHOW_UV", look == SHADING_UV);
    define(defines, "SHOW_NORMALS", look == SHADING_NORMALS);
    if (shows_channel(look)) {
        g_string_append_printf(defines, "#define SHOW_CHANNEL %u\n", look - SHADING_R);
        define(defines, "CHANNEL_IS_DATA", look == SHADING_A || (texture && !texture->is_srgb));
    }
}

const Program *surface_program(Surface *surface, Programs *programs, const View *view,
                               bool world_space, Error *error) {
    const uint32_t look = view->look;
    const Program **program = &surface->programs[look][world_space][view->reflected];
    if (*program) {
        return *program;
    }
    g_autoptr(GString) defines = g_string_new(NULL);
    define(defines, "WORLD_SPACE", world_space);
    define(defines, "CLIPPED", view->reflected);
    define_base_color(defines, surface);
    define_normal_map(defines, surface);
    if (look == SHADING_COLOR || look == LOOK_MIRROR_TINT) {
        define_lighting(defines, surface, look);
    } else {
        define_inspection(defines, surface, look);
    }
    // A channel's view is for seeing every texel, those that are cut out too.
    if (!shows_channel(look)) {
        const bool coverage = surface->blend == BLEND_COVERAGE;
        define(defines, "COVERAGE", coverage && look == SHADING_COLOR);
        define(defines, "CUTOUT",
               surface->blend == BLEND_CUTOUT || (coverage && look != SHADING_COLOR));
    }
    const ProgramSource source = {"surface.vert", "surface.frag", .defines = defines->str};
    *program = programs_get(programs, source, error);
    return *program;
}

bool surface_needs_normals(const Surface *surface, const View *view) {
    const Material *material = surface->material;
    return material_is_lit(material) || material->reflectivity > 0 || material->mirror ||
           view->look == SHADING_NORMALS;
}

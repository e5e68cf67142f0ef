#include "terrain/losses.h"

#include "base/text.h"
#include "material/settings.h"
#include "mip/texel.h"

#include <string.h>

// A larger bake is of no use in a game, and so is never advised.
#define MOST_USEFUL_BYTES (UINT64_C(1) << 30)
enum { MOST_USEFUL_SIDE = 16384 };

static bool is_painted(const TerrainMaps *maps, uint32_t layer) {
    return layer == 0 || (layer / 4 < maps->terrain.splat_count &&
                          !image_channel_is_empty(&maps->splats[layer / 4], layer % 4));
}

static bool loses_detail(const Baker *baker, uint32_t layer) {
    const TerrainMaps *maps = baker->desc.maps;
    return !plan_keeps_detail(&baker->desc.plan, &maps->terrain, layer,
                              baker->layers[layer].sides) &&
           is_painted(maps, layer);
}

// The same bake at another size.
static BakePlan resized(const Baker *baker, uint32_t size) {
    return bake_plan(&baker->desc.maps->terrain, size, baker->desc.plan.per_chunk);
}

// On a GPU, as RGBA8 with mips.
static uint64_t bytes_at(const Baker *baker, uint32_t size) {
    const BakePlan plan = resized(baker, size);
    return (uint64_t)plan.total[0] * plan.total[1] * 4 * 4 / 3 * (baker->desc.adds_normals ? 2 : 1);
}

static bool is_useful(const Baker *baker, uint32_t size) {
    return size <= MOST_USEFUL_SIDE && bytes_at(baker, size) <= MOST_USEFUL_BYTES;
}

// Larger tiles need fewer texels; but one that hardly repeats shows its layer at another scale.
static void advise_larger_tiles(const Baker *baker, GString *cure) {
    const Terrain *terrain = &baker->desc.maps->terrain;
    uint32_t size = MOST_USEFUL_SIDE;
    while (!is_useful(baker, size)) {
        size /= 2;
    }
    const BakePlan plan = resized(baker, size);
    double metres = 0;
    for (uint32_t i = 0; i < terrain->layer_count; i++) {
        for (size_t axis = 0; loses_detail(baker, i) && axis < 2; axis++) {
            metres = MAX(metres, (double)baker->layers[i].sides[axis] * terrain->size[axis] /
                                     plan.total[axis]);
        }
    }
    if (metres <= MAX(terrain->size[0], terrain->size[1]) / 3) {
        const double step = pow(10, floor(log10(metres)) - 1);
        g_string_append_printf(cure,
                               "; or give them a tile_size of at least %g, and bake at --size %u",
                               ceil(metres / step) * step, size);
    }
}

static void warn_of_detail(const Baker *baker) {
    const Terrain *terrain = &baker->desc.maps->terrain;
    g_autoptr(GString) names = g_string_new(NULL);
    uint32_t needed = 0;
    for (uint32_t i = 0; i < terrain->layer_count; i++) {
        if (loses_detail(baker, i)) {
            g_autofree char *name = g_path_get_basename(terrain->layers[i].texture);
            g_string_append_printf(names, "%s%s", needed ? ", " : "", name);
            const uint32_t size = plan_size_for_detail(terrain, baker->desc.plan.per_chunk, i,
                                                       baker->layers[i].sides);
            needed = MAX(needed, size);
        }
    }
    if (needed == 0) {
        return;
    }
    g_autoptr(GString) cure = g_string_new(NULL);
    if (is_useful(baker, needed)) {
        g_autofree char *bytes = size_text(bytes_at(baker, needed));
        g_string_printf(cure, "--size %u would keep it, in %s on a GPU", needed, bytes);
    } else {
        g_string_assign(cure, "a bake that kept it would be too large for a game, but --to FOLDER "
                              "leaves the layers tiled");
        advise_larger_tiles(baker, cure);
    }
    listener_warn(baker->desc.listener, "detail is lost in %s; %s", names->str, cure->str);
}

void warn_of_left_out_keys(const Material *material, bool keeps_light_map,
                           const Listener *listener) {
    static const char *const left_out[] = {"wrap_u",    "wrap_v",  "blend", "reflectivity",
                                           "texturing", "shading", NULL};
    const Material plain = material_default();
    for (const Setting *setting = SETTINGS; setting->key; setting++) {
        g_autofree char *value = setting_format(setting, material);
        g_autofree char *usual = setting_format(setting, &plain);
        const bool is_left_out =
            setting_is_path(setting)
                ? !(keeps_light_map && setting == setting_of_slot(SLOT_LIGHT)) &&
                      !setting->is_physical
                : g_strv_contains(left_out, setting->key);
        if (is_left_out && strcmp(value, usual) != 0) {
            listener_warn(listener, "a bake leaves out the material's %s", setting->key);
        }
    }
    if (material->color.a < UINT8_MAX) {
        listener_warn(listener, "a bake leaves out the alpha of the material's color");
    }
}

void bake_warn_of_losses(const Baker *baker) {
    const BakeDesc *desc = &baker->desc;
    if (desc->map != BAKED_COLOR) {
        return;
    }
    warn_of_detail(baker);
    warn_of_left_out_keys(&desc->material, true, desc->listener);
    if (desc->material.has_bumpy_layers && material_takes_light(&desc->material) &&
        !desc->adds_normals) {
        listener_warn(desc->listener,
                      "the colour leaves out the layers' bumps; --map normal bakes those");
    }
}

#include "terrain/losses.h"

#include "material/settings.h"

#include <string.h>

static void warn_of_detail(const Baker *baker) {
    const Terrain *terrain = &baker->maps->terrain;
    const bool per_chunk = baker->plan.per_chunk;
    g_autoptr(GString) names = g_string_new(NULL);
    uint32_t needed = 0;
    for (uint32_t i = 0; i < terrain->layer_count; i++) {
        if (!plan_keeps_detail(&baker->plan, terrain, i, baker->layer_sides[i])) {
            g_autofree char *name = g_path_get_basename(terrain->layers[i].texture);
            g_string_append_printf(names, "%s%s", needed ? ", " : "", name);
            const uint32_t size =
                plan_size_for_detail(terrain, per_chunk, i, baker->layer_sides[i]);
            needed = MAX(needed, size);
        }
    }
    const uint32_t most = plan_max_size(terrain, per_chunk);
    if (needed > most) {
        listener_warn(baker->listener,
                      "detail is lost in %s; even the limit, --size %u, would lose some, so raise "
                      "tile_size or split the terrain",
                      names->str, most);
    } else if (needed > 0) {
        listener_warn(baker->listener, "detail is lost in %s; --size %u would keep it", names->str,
                      needed);
    }
}

static void warn_of_material(const Baker *baker) {
    static const char *const left_out[] = {"wrap_u",    "wrap_v",  "blend", "reflectivity",
                                           "texturing", "shading", NULL};
    const Material plain = material_default();
    for (const Setting *setting = SETTINGS; setting->key; setting++) {
        g_autofree char *value = setting_format(setting, &baker->material);
        g_autofree char *usual = setting_format(setting, &plain);
        const bool is_left_out =
            setting_is_path(setting)
                ? setting != setting_of_slot(SLOT_LIGHT) && !setting->is_physical
                : g_strv_contains(left_out, setting->key);
        if (is_left_out && strcmp(value, usual) != 0) {
            listener_warn(baker->listener, "a bake leaves out the material's %s", setting->key);
        }
    }
    if (baker->material.color.a < UINT8_MAX) {
        listener_warn(baker->listener, "a bake leaves out the alpha of the material's color");
    }
}

void bake_warn_of_losses(const Baker *baker) {
    warn_of_detail(baker);
    warn_of_material(baker);
}

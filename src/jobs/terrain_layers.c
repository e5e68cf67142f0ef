#include "jobs/terrain_layers.h"

#include "material/texture_set.h"
#include "os/file.h"
#include "stage/inputs.h"

static void add_name(GString *names, const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    g_string_append_printf(names, "%s%s", names->len ? ", " : "", name);
}

static TerrainLayer layer_of_set(const TextureSet *set, GString *left_out) {
    const Slot *slots = set->material.slots;
    const TerrainLayer layer = {.texture = slots[SLOT_COLOR].image,
                                .normal_map = slots[SLOT_NORMALS].image,
                                .height_map = set->heights,
                                .normal_green = set->material.normal_green,
                                .has_green = set->material.normal_green != NORMAL_GREEN_UP};
    for (SlotKind kind = 0; kind < SLOT_COUNT; kind++) {
        const char *image = slots[kind].image;
        const bool is_used =
            layer.texture &&
            (image == layer.texture || image == layer.normal_map || image == layer.height_map);
        if (texture_set_first_uses(set, kind) && !is_used) {
            add_name(left_out, image);
        }
    }
    return layer;
}

static bool add_folder(const char *folder, GArray *layers, const Listener *listener, Error *error) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
    inputs_list(&folder, 1, &(InputLists){.paths = paths, .problems = problems});
    if (problems->len > 0) {
        return FAIL(error, "%s", (const char *)problems->pdata[0]);
    }
    g_auto(TextureSets) found = texture_sets_find((const char *const *)paths->pdata, paths->len);
    g_autoptr(GString) left_out = g_string_new(NULL);
    const uint32_t before = layers->len;
    for (uint32_t i = 0; i < found.sets->len; i++) {
        const TerrainLayer layer = layer_of_set(texture_set_at(&found, i), left_out);
        if (layer.texture) {
            g_array_append_val(layers, layer);
        }
    }
    if (layers->len == before) {
        return FAIL(error, "%s: no image in it is a base colour, which a layer needs", folder);
    }
    for (uint32_t i = 0; i < found.leftovers->len; i++) {
        const Leftover *file = &g_array_index(found.leftovers, Leftover, i);
        if (!file->is_needless) {
            add_name(left_out, file->path);
        }
    }
    if (left_out->len > 0) {
        listener_warn(
            listener,
            "%s: a layer takes a colour, a normal map and a height map, which leaves out %s",
            folder, left_out->str);
    }
    return true;
}

bool new_terrain_find_layers(NewTerrain *terrain, const char *const *paths, size_t count,
                             Error *error) {
    g_autoptr(GArray) layers = g_array_new(FALSE, FALSE, sizeof(TerrainLayer));
    for (size_t i = 0; i < count; i++) {
        const TerrainLayer plain = {.texture = paths[i]};
        if (!file_is_folder(paths[i])) {
            g_array_append_val(layers, plain);
        } else if (!add_folder(paths[i], layers, terrain->listener, error)) {
            return false;
        }
    }
    if (layers->len < 1 || layers->len > TERRAIN_MAX_LAYERS) {
        return FAIL(error,
                    "%s: a terrain takes 1 to %d layers, each an image or a texture set, not %u",
                    terrain->path, TERRAIN_MAX_LAYERS, layers->len);
    }
    terrain->layer_count = layers->len;
    memcpy(terrain->layers, layers->data, layers->len * sizeof(TerrainLayer));
    return true;
}

#include "terrain/scene_text.h"

#include "material/settings.h"
#include "os/links.h"
#include "os/path.h"

#include <cJSON.h>

void append_quoted(GString *text, const char *unquoted) {
    cJSON *string = cJSON_CreateString(unquoted);
    char *quoted = cJSON_PrintUnformatted(string);
    g_string_append(text, quoted);
    cJSON_free(quoted);
    cJSON_Delete(string);
}

// Appends `before` and the way from the folder of `scene` to `path`, unless that is NULL. Symbolic
// links are resolved, as ".." in a stored path will meet them.
static bool append_path(GString *json, const char *before, const char *scene, const char *path,
                        Error *error) {
    if (!path) {
        return true;
    }
    g_autofree char *from = link_free_folder(scene);
    g_autofree char *folder = link_free_folder(path);
    if (!from || !folder) {
        return FAIL(error, "%s: cannot write: its folder does not exist", scene);
    }
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *way = path_relative(from, folder);
    g_autofree char *relative = g_build_path("/", way, name, NULL);
    if (!g_utf8_validate(relative, -1, NULL)) {
        return FAIL(error, "%s: a scene file cannot hold a name that isn't UTF-8; rename it", path);
    }
    g_string_append(json, before);
    append_quoted(json, relative);
    return true;
}

static void append_range(GString *json, const char *key, bool is_given, const float range[2]) {
    if (is_given) {
        g_string_append_printf(json, ", \"%s\": [%g, %g]", key, range[0], range[1]);
    }
}

static bool append_layer(GString *json, const TerrainLayer *layer, const char *path, Error *error) {
    if (!append_path(json, "\n      {\"texture\": ", path, layer->texture, error)) {
        return false;
    }
    g_string_append_printf(json, ", \"tile_size\": %.7g", layer->tile_size);
    g_string_append(json, layer->detile ? ", \"detile\": true" : "");
    g_string_append(json, layer->triplanar ? ", \"triplanar\": true" : "");
    append_range(json, "slope", layer->rule.has_slope, layer->rule.slope);
    append_range(json, "altitude", layer->rule.has_altitude, layer->rule.altitude);
    if (!append_path(json, ",\n       \"normal_map\": ", path, layer->normal_map, error)) {
        return false;
    }
    if (layer->normal_map && layer->has_green) {
        g_string_append_printf(json, ", \"normal_green\": \"%s\"",
                               NORMAL_GREEN_NAMES[layer->normal_green]);
    }
    const bool done =
        append_path(json, ",\n       \"height_map\": ", path, layer->height_map, error);
    g_string_append_c(json, '}');
    return done;
}

char *terrain_scene_text(const Terrain *terrain, const char *path, const char *members,
                         const char *material, Error *error) {
    g_autoptr(GString) json = g_string_new(NULL);
    g_string_printf(json,
                    "{\n  \"version\": 1,\n%s  \"terrain\": {\n    \"size\": [%.7g, %.7g],\n    "
                    "\"chunks\": [%u, %u],",
                    members, terrain->size[0], terrain->size[1], terrain->chunks[0],
                    terrain->chunks[1]);
    bool done = append_path(json, "\n    \"heightmap\": ", path, terrain->heightmap, error);
    if (terrain->heightmap) {
        g_string_append_printf(json, ",\n    \"height\": %.7g,", terrain->height);
    }
    if (material) {
        g_string_append_printf(json, "\n    \"material\": \"%s\",", material);
    }
    g_string_append(json, "\n    \"layers\": [");
    for (uint32_t i = 0; done && i < terrain->layer_count; i++) {
        g_string_append(json, i ? "," : "");
        done = append_layer(json, &terrain->layers[i], path, error);
    }
    g_string_append(json, "\n    ],\n    \"splat\": [");
    for (uint32_t i = 0; done && i < terrain->splat_count; i++) {
        done = append_path(json, i ? ", " : "", path, terrain->splats[i], error);
    }
    g_string_append(json, "]\n  }\n}\n");
    return done ? g_string_free(g_steal_pointer(&json), FALSE) : NULL;
}

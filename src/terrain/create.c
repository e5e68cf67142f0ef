#include "terrain/create.h"

#include "base/text.h"
#include "os/atomic_file.h"
#include "os/file.h"
#include "os/links.h"
#include "terrain/splat_file.h"

#include <cJSON.h>
#include <string.h>

enum { SIDE_METRES = 64, CHUNKS = 2, TILE_METRES = 4, SPLAT_SIDE = 512 };

// With symbolic links resolved, as ".." in a stored path will meet them. NULL if there is none.
static char **folder_parts(const char *path) {
    g_autofree char *real = link_free_folder(path);
    return real ? g_strsplit(real + 1, "/", -1) : NULL;
}

// Appends, as a JSON string, the way from the folder of `scene` to `path`.
static bool append_path(GString *json, const char *scene, const char *path, Error *error) {
    g_auto(GStrv) from = folder_parts(scene);
    g_auto(GStrv) to = folder_parts(path);
    if (!from || !to) {
        return FAIL(error, "%s: cannot write: its folder does not exist", scene);
    }
    size_t shared = 0;
    while (from[shared] && to[shared] && strcmp(from[shared], to[shared]) == 0) {
        shared++;
    }
    g_autoptr(GString) relative = g_string_new(NULL);
    for (size_t i = shared; from[i]; i++) {
        g_string_append(relative, "../");
    }
    for (size_t i = shared; to[i]; i++) {
        g_string_append_printf(relative, "%s/", to[i]);
    }
    g_autofree char *name = g_path_get_basename(path);
    g_string_append(relative, name);
    if (!g_utf8_validate(relative->str, -1, NULL)) {
        return FAIL(error, "%s: a scene file cannot hold a name that isn't UTF-8; rename it", path);
    }
    cJSON *string = cJSON_CreateString(relative->str);
    char *quoted = cJSON_PrintUnformatted(string);
    g_string_append(json, quoted);
    cJSON_free(quoted);
    cJSON_Delete(string);
    return true;
}

// Laid out by hand, a layer to a line, because people go on to edit this file.
static bool describe(const Terrain *terrain, const char *path, GString *json, Error *error) {
    g_string_append_printf(json,
                           "{\n  \"version\": 1,\n"
                           "  \"camera\": {\"position\": [0, 40, 56], \"target\": [0, 0, 6]},\n"
                           "  \"terrain\": {\n    \"size\": [%d, %d],\n    \"chunks\": [%d, %d],\n"
                           "    \"layers\": [",
                           SIDE_METRES, SIDE_METRES, CHUNKS, CHUNKS);
    for (uint32_t i = 0; i < terrain->layer_count; i++) {
        g_string_append_printf(json, "%s\n      {\"texture\": ", i ? "," : "");
        if (!append_path(json, path, terrain->layers[i].texture, error)) {
            return false;
        }
        g_string_append_printf(json, ", \"tile_size\": %d}", TILE_METRES);
    }
    g_string_append(json, "\n    ],\n    \"splat\": [");
    for (uint32_t i = 0; i < terrain->splat_count; i++) {
        g_string_append(json, i ? ", " : "");
        if (!append_path(json, path, terrain->splats[i], error)) {
            return false;
        }
    }
    g_string_append(json, "]\n  }\n}\n");
    return true;
}

static bool check_absent(const char *path, Error *error) {
    return !name_is_taken(path) ||
           FAIL(error,
                "%s: already exists, and a new terrain overwrites nothing; choose another name",
                path);
}

static bool add_splats(TerrainMaps *maps, const char *path, Error *error) {
    g_autofree char *stem = g_strndup(path, strlen(path) - strlen(".json"));
    maps->terrain.splat_count = (maps->terrain.layer_count + 3) / 4;
    for (uint32_t i = 0; i < maps->terrain.splat_count; i++) {
        g_autofree char *name = g_strdup_printf("%s-splat%u.png", stem, i);
        maps->terrain.splats[i] = text_intern(name);
        Image *splat = &maps->splats[i];
        *splat = (Image){.width = SPLAT_SIDE, .height = SPLAT_SIDE, .format = FORMAT_RGBA8};
        if (!check_absent(name, error) || !image_allocate(splat, error)) {
            return false;
        }
        for (size_t byte = 0; byte < image_surface_size(splat, 0); byte++) {
            splat->data[0][byte] = i == 0 && byte % 4 == 0 ? UINT8_MAX : 0;
        }
    }
    return true;
}

// The scene comes last, so that it never names a splat map that isn't there.
static bool write_files(const TerrainMaps *maps, const char *path, const GString *json,
                        Error *error) {
    const uint32_t splats = maps->terrain.splat_count;
    AtomicFile files[TERRAIN_MAX_SPLATS + 1] = {0};
    bool done = atomic_file_open(&files[splats], path, error);
    if (done) {
        fputs(json->str, files[splats].stream);
    }
    for (uint32_t i = 0; i < splats; i++) {
        done = done && splat_stage(maps, i, &files[i], error);
    }
    done = done && atomic_file_commit_all(files, splats + 1, EXISTING_REFUSE, error);
    for (uint32_t i = 0; i <= splats; i++) {
        atomic_file_discard(&files[i]);
    }
    return done;
}

bool terrain_create(const char *path, const char *const *layers, size_t layer_count, Error *error) {
    if (!file_has_extension(path, ".json")) {
        return FAIL(error, "%s: a new terrain's name must end in .json, and come before its images",
                    path);
    }
    if (!check_absent(path, error)) {
        return false;
    }
    if (layer_count < 1 || layer_count > TERRAIN_MAX_LAYERS) {
        return FAIL(error, "%s: a terrain takes 1 to %d layer images, not %zu", path,
                    TERRAIN_MAX_LAYERS, layer_count);
    }
    g_autoptr(TerrainMaps) maps = g_new0(TerrainMaps, 1);
    maps->terrain.layer_count = (uint32_t)layer_count;
    for (size_t i = 0; i < layer_count; i++) {
        g_auto(Image) image = {0};
        if (!terrain_layer_load(layers[i], &image, error)) {
            return false;
        }
        maps->terrain.layers[i].texture = layers[i];
    }
    g_autoptr(GString) json = g_string_new(NULL);
    return add_splats(maps, path, error) && describe(&maps->terrain, path, json, error) &&
           write_files(maps, path, json, error);
}

#include "terrain/create.h"

#include "base/text.h"
#include "os/atomic_file.h"
#include "os/file.h"
#include "os/links.h"
#include "terrain/guess.h"
#include "terrain/scene_text.h"
#include "terrain/splat_file.h"

#include <string.h>

enum { SIDE_METRES = 64, HEIGHT_METRES = 8, CHUNKS = 2, TILE_METRES = 4, SPLAT_SIDE = 512 };
// Past this, a heightmap of floats is taken to hold metres.
enum { MOST_RELIEF = 3 * HEIGHT_METRES };

// From a corner, with a low sun from the side, to show the relief. Free it with g_free.
static char *describe_setting(const TerrainMaps *maps) {
    if (!maps->terrain.heightmap) {
        return g_strdup("  \"camera\": {\"position\": [0, 40, 56], \"target\": [0, 0, 6]},\n");
    }
    const float low = maps->ground.lowest, relief = maps->ground.highest - low;
    const float foot = roundf(low + relief / 4 - 4);
    // With no place given, the camera frames whatever there is.
    g_autofree char *place =
        relief > MOST_RELIEF
            ? g_strdup("")
            : g_strdup_printf("\"position\": [40, %g, 66], \"target\": [3, %g, 7], ", foot + 42,
                              foot);
    return g_strdup_printf(
        "  \"background\": \"#a9c6e8\",\n  \"camera\": {%s\"fov\": 40},\n"
        "  \"light\": {\"direction\": [-0.55, 0.6, 0.55]},\n  \"shadows\": true,\n"
        "  \"materials\": {\"land\": {\"lit\": true}},\n",
        place);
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
static bool write_files(const TerrainMaps *maps, const char *path, const char *json, Error *error) {
    const uint32_t splats = maps->terrain.splat_count;
    AtomicFile files[TERRAIN_MAX_SPLATS + 1] = {0};
    bool done = atomic_file_open(&files[splats], path, error);
    if (done) {
        fputs(json, files[splats].stream);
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

bool terrain_check_name(const char *path, Error *error) {
    if (!file_has_extension(path, ".json")) {
        return FAIL(error, "%s: a new terrain's name must end in .json, and come before its images",
                    path);
    }
    return check_absent(path, error);
}

static bool add_layer(const NewTerrain *wanted, TerrainLayer layer, Terrain *terrain,
                      Error *error) {
    layer.tile_size = TILE_METRES;
    layer.triplanar = wanted->heightmap != NULL; // which costs nothing where the ground is level
    layer.detile = wanted->detile == UNSET ? wanted->heightmap && !layer_is_built(&layer)
                                           : wanted->detile != 0;
    terrain->layers[terrain->layer_count++] = layer;
    return terrain_layer_check(&layer, error);
}

static void warn_of_shape(const NewTerrain *wanted, const Ground *ground) {
    if (ground_is_flat(ground)) {
        listener_warn(wanted->listener, "%s: its red is the same everywhere, so the ground is flat",
                      wanted->heightmap);
    } else if (ground->highest - ground->lowest > MOST_RELIEF) {
        listener_warn(wanted->listener,
                      "%s: its values run from %g to %g, as if they were metres; in %s, set "
                      "\"height\" to 1 and \"size\" to the real width",
                      wanted->heightmap, ground->lowest / HEIGHT_METRES,
                      ground->highest / HEIGHT_METRES, wanted->path);
    }
}

static void auto_paint(TerrainMaps *maps) {
    const Rules rules = rules_guess(&maps->terrain, &maps->ground);
    for (uint32_t i = 0; i < maps->terrain.layer_count; i++) {
        maps->terrain.layers[i].rule = rules.of[i];
    }
    rules_paint(&rules, maps, NULL);
}

bool terrain_create(const NewTerrain *wanted, Error *error) {
    Terrain terrain = {.size = {SIDE_METRES, SIDE_METRES},
                       .chunks = {CHUNKS, CHUNKS},
                       .heightmap = wanted->heightmap,
                       .height = HEIGHT_METRES};
    bool done = terrain_check_name(wanted->path, error);
    for (uint32_t i = 0; done && i < wanted->layer_count; i++) {
        done = add_layer(wanted, wanted->layers[i], &terrain, error);
    }
    g_autoptr(TerrainMaps) maps = done ? terrain_maps_load(&terrain, NULL, error) : NULL;
    if (!maps || !add_splats(maps, wanted->path, error)) {
        return false;
    }
    if (wanted->heightmap) {
        warn_of_shape(wanted, &maps->ground);
    }
    if (wanted->auto_paints) {
        auto_paint(maps);
    }
    g_autofree char *setting = describe_setting(maps);
    g_autofree char *json = terrain_scene_text(&maps->terrain, wanted->path, setting,
                                               wanted->heightmap ? "land" : NULL, error);
    return json && write_files(maps, wanted->path, json, error);
}

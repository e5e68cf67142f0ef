#include "terrain/load.h"

#include "codec/decode.h"
#include "image/convert.h"
#include "mip/texel.h"
#include "prepare/pixels.h"
#include "prepare/prepare.h"

#include <string.h>

static Recipe first_surface(const char *path) {
    Recipe recipe = recipe_for_pixels(path);
    recipe.layer = recipe.face = 0;
    recipe.rebuild_mips = true; // so that the file's own are not decoded
    return recipe;
}

// In a working format. No terrain image has an alpha to be multiplied by, and only the decoder's
// warning concerns it.
static bool load_surface(const char *path, Role role, int32_t usage, const Listener *listener,
                         Image *image, Error *error) {
    Recipe recipe = first_surface(path);
    recipe.role = role;
    recipe.usage = usage;
    Prepared prepared;
    const bool done = recipe_prepare(&recipe, NULL, NULL, &prepared, error);
    *image = prepared.image;
    image->premultiplied = false;
    if (done) {
        origin_warn(&image->origin, path, listener);
    }
    return done;
}

bool terrain_layer_load(const char *path, const Listener *listener, Image *image, Error *error) {
    return load_surface(path, ROLE_OPAQUE_COLOR, USAGE_UNSTATED, listener, image, error);
}

bool terrain_relief_load(const TerrainLayer *layer, const Listener *listener, Image *image,
                         Error *error) {
    Recipe recipe = first_surface(NULL);
    recipe_make_relief(&recipe, layer->normal_map, layer->normal_green, layer->height_map);
    Prepared prepared;
    const bool done = recipe_prepare(&recipe, NULL, listener, &prepared, error);
    *image = prepared.image;
    return done;
}

bool terrain_layer_check(const TerrainLayer *layer, Error *error) {
    g_auto(Image) color = {0};
    g_auto(Image) relief = {0};
    return terrain_layer_load(layer->texture, NULL, &color, error) &&
           (!layer_has_relief(layer) || terrain_relief_load(layer, NULL, &relief, error));
}

bool terrain_heightmap_load(const char *path, const Listener *listener, Image *image,
                            Error *error) {
    return load_surface(path, ROLE_COLOR, USAGE_DATA, listener, image, error);
}

static bool load_ground(const Terrain *terrain, const Listener *listener, Ground *ground,
                        Error *error) {
    if (!terrain->heightmap) {
        return ground_create(terrain, NULL, ground, error);
    }
    g_auto(Image) image = {0};
    if (!terrain_heightmap_load(terrain->heightmap, listener, &image, error)) {
        return false;
    }
    return ground_create(terrain, &image, ground, error) ||
           FAIL_IN(error, "%s", terrain->heightmap);
}

// Image editors change a file's channels unasked, and with them what a splat map means.
static void warn_of_channels(const TerrainMaps *maps, uint32_t index, bool is_grey,
                             const Listener *listener) {
    const char *path = maps->terrain.splats[index];
    const Image *image = &maps->splats[index];
    const uint32_t first = index * 4, count = maps->terrain.layer_count;
    // Grey is equal red, green and blue, because that is what PNG optimisers make of such a map.
    if (is_grey && count > first + 1) {
        listener_warn(listener,
                      "%s: a grey splat map gives layers[%u] to layers[%u] equal weights; to tell "
                      "them apart, save it as RGB",
                      path, first, MIN(first + 2, count - 1));
    }
    if (count > first + ALPHA && !image_is_translucent(image) &&
        !(image_channel_is_empty(image, 0) && image_channel_is_empty(image, 1) &&
          image_channel_is_empty(image, 2))) {
        listener_warn(listener,
                      "%s: its alpha is opaque, so layers[%u] shows everywhere; if that is not "
                      "meant, save it without alpha",
                      path, first + ALPHA);
    }
}

bool terrain_splat_load(TerrainMaps *maps, uint32_t index, const Listener *listener, Error *error) {
    const char *path = maps->terrain.splats[index];
    Image *image = &maps->splats[index];
    if (!image_load(path, image, error)) {
        return false;
    }
    origin_warn(&image->origin, path, listener);
    const bool is_grey = strncmp(image->swizzle, "rrr", 3) == 0;
    // BC1 has no alpha to weigh with, only a mark for holes.
    maps->splat_has_alpha[index] = image->swizzle[3] != '1' && image->format != FORMAT_BC1;
    // Weights are numbers, whatever the file says of its colours.
    meaning_settle(image, (Evidence){.stated_usage = USAGE_DATA});
    image->premultiplied = false;
    if (!image_keep(image, (ImagePart){0}, error) ||
        (format_is_compressed(image->format) && !pixels_from_image(image, error))) {
        return FAIL_IN(error, "%s", path);
    }
    if (!maps->splat_has_alpha[index]) {
        image->swizzle[3] = '0';
    }
    if (!image_to_working_format(image, error) ||
        (image->format != FORMAT_RGBA8 &&
         !image_convert(image, FORMAT_RGBA16, COLOR_SPACE_LINEAR, error))) {
        return FAIL_IN(error, "%s", path);
    }
    warn_of_channels(maps, index, is_grey, listener);
    return true;
}

TerrainMaps *terrain_maps_load(const Terrain *terrain, const Listener *listener, Error *error) {
    g_autoptr(TerrainMaps) maps = g_new0(TerrainMaps, 1);
    maps->terrain = *terrain;
    if (!load_ground(terrain, listener, &maps->ground, error)) {
        return NULL;
    }
    for (uint32_t i = 0; i < terrain->splat_count; i++) {
        if (!terrain_splat_load(maps, i, listener, error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&maps);
}

void terrain_maps_destroy(TerrainMaps *maps) {
    if (!maps) {
        return;
    }
    ground_clear(&maps->ground);
    for (size_t i = 0; i < TERRAIN_MAX_SPLATS; i++) {
        image_clear(&maps->splats[i]);
    }
    g_free(maps);
}

bool terrain_add_chunks(Scene *scene, const TerrainMaps *maps, Error *error) {
    const Ground *ground = &maps->ground;
    for (uint32_t row = 0; row < ground->chunks[1]; row++) {
        for (uint32_t column = 0; column < ground->chunks[0]; column++) {
            Mesh mesh;
            if (!ground_chunk_mesh(ground, column, row, &mesh, error)) {
                return false;
            }
            // Culling tests a sphere about an object's position, so each chunk is centred on it.
            Object chunk = {.scale = {1, 1, 1}, .material = maps->terrain.material};
            ground_chunk_center(ground, column, row, chunk.position);
            for (uint32_t i = 0; i < mesh.vertex_count; i++) {
                glm_vec3_sub(mesh.vertices[i].position, chunk.position, mesh.vertices[i].position);
            }
            mesh_measure(&mesh);
            chunk.mesh = scene_add_mesh(scene, &mesh);
            scene_add_object(scene, &chunk);
        }
    }
    return true;
}

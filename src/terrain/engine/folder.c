#include "terrain/engine/folder.h"

#include "codec/save.h"
#include "image/convert.h"
#include "material/settings.h"
#include "os/folder.h"
#include "os/trail.h"
#include "terrain/engine/godot.h"
#include "terrain/scene_text.h"
#include "terrain/shares.h"

static bool save_png(const Image *image, const char *path, Error *error) {
    return image_save(image, path, &(SaveOptions){.container = CONTAINER_PNG}, error);
}

// Engines take the weights as they are, so here they sum to 1, and no file lacks a channel.
static bool write_splat(const TerrainMaps *maps, uint32_t index, const char *path, Error *error) {
    const Image *own = &maps->splats[index < maps->terrain.splat_count ? index : 0];
    g_auto(Image) image = {.width = MAX(own->width, 1U),
                           .height = MAX(own->height, 1U),
                           .format = FORMAT_RGBA8,
                           .color_space = COLOR_SPACE_LINEAR,
                           .usage = USAGE_DATA};
    if (!image_allocate(&image, error)) {
        return FAIL_IN(error, "%s", path);
    }
    memset(image.data[0], 0, image_surface_size(&image, 0));
    for (uint32_t y = 0; y < image.height; y++) {
        for (uint32_t x = 0; x < image.width; x++) {
            const Shares shares = shares_at(&maps->terrain, maps->splats, &image, x, y);
            shares_store(&shares, &maps->terrain, index, &image, x, y);
        }
    }
    return save_png(&image, path, error);
}

static bool write_color(const char *source, const char *path, const Listener *listener,
                        Error *error) {
    g_auto(Image) image = {0};
    if (!terrain_layer_load(source, listener, &image, error)) {
        return false;
    }
    if (!image_convert(&image, FORMAT_RGBA8, COLOR_SPACE_SRGB, error)) {
        return FAIL_IN(error, "%s", source);
    }
    image.profile = NULL; // which a terrain ignores
    image_drop_channels(&image, 3);
    return save_png(&image, path, error);
}

// Each texel's X, Y, height and its square become X, Y, Z and height.
static void unpack_relief(Image *relief) {
    for (size_t i = 0; i < image_texel_count(relief, 0); i++) {
        const Texel texel = texel_load(FORMAT_RGBA8, relief->data[0], i);
        channel_store(FORMAT_RGBA8, relief->data[0], i, 2, implied_blue(texel));
        channel_store(FORMAT_RGBA8, relief->data[0], i, ALPHA, texel.c[2]);
    }
}

static bool write_relief(const TerrainLayer *source, const TerrainLayer *written,
                         const Listener *listener, Error *error) {
    g_auto(Image) image = {0};
    if (!terrain_relief_load(source, listener, &image, error)) {
        return false;
    }
    unpack_relief(&image);
    if (!written->height_map) {
        image_drop_channels(&image, 3);
    }
    if (written->normal_map && !save_png(&image, written->normal_map, error)) {
        return false;
    }
    if (!written->height_map) {
        return true;
    }
    for (size_t i = 0; i < image_texel_count(&image, 0); i++) {
        image.data[0][4 * i] = image.data[0][4 * i + ALPHA];
    }
    image_drop_channels(&image, 1);
    return save_png(&image, written->height_map, error);
}

// For mipwalk itself, and for a person or a script that needs the sizes.
static bool write_scene(const EngineFiles *files, const Scene *scene, Error *error) {
    const Material *material = scene_material(scene, scene->terrain.material);
    g_autofree char *color = setting_format(setting_find("color", error), material);
    const float *sun = scene->light.direction;
    g_autofree char *members = g_strdup_printf(
        "  \"light\": {\"direction\": [%g, %g, %g]},\n"
        "  \"materials\": {\"land\": {\"lit\": %s, \"color\": \"%s\", \"bump_strength\": %g}},\n",
        sun[0], sun[1], sun[2], material_takes_light(material) ? "true" : "false", color,
        material->bump_strength);
    g_autofree char *text =
        terrain_scene_text(&files->terrain, files->scene, members, "land", error);
    return text && atomic_file_write_text(files->scene, text, EXISTING_REPLACE, error);
}

static bool check_names(const EngineFolder *folder, const EngineFiles *files, Error *error) {
    g_autoptr(GPtrArray) paths = engine_files_all(files);
    bool may_write = folder_make(folder->path, error);
    for (uint32_t i = 0; may_write && i < paths->len; i++) {
        may_write = output_spares(paths->pdata[i], folder->spared, error) &&
                    atomic_file_check(paths->pdata[i], error);
    }
    return may_write;
}

bool engine_folder_write(const EngineFolder *folder, const Scene *scene, const TerrainMaps *maps,
                         RawHeights *raw, Error *error) {
    const Terrain *terrain = &maps->terrain;
    const Material *material = scene_material(scene, terrain->material);
    const EngineFiles files = engine_files(folder->path, folder->name, terrain, material);
    // The layers are too large to hold, so they are read twice: a bad one must replace no file.
    bool done = true;
    for (uint32_t i = 0; done && i < terrain->layer_count; i++) {
        done = terrain_layer_check(&terrain->layers[i], error);
    }
    done = done && check_names(folder, &files, error);
    for (uint32_t i = 0; done && i < terrain->layer_count; i++) {
        const TerrainLayer layer = layer_settled(&terrain->layers[i], material),
                           *written = &files.terrain.layers[i];
        done =
            write_color(layer.texture, written->texture, folder->listener, error) &&
            (!layer_has_relief(&layer) || write_relief(&layer, written, folder->listener, error));
        listener_progress(folder->listener, "writing", (double)(i + 1) / terrain->layer_count);
    }
    for (uint32_t i = 0; done && i < files.terrain.splat_count; i++) {
        done = write_splat(maps, i, files.terrain.splats[i], error);
    }
    return done && engine_write_heights(&files, maps, raw, error) &&
           engine_write_godot(&files, &maps->ground, material, error) &&
           write_scene(&files, scene, error);
}

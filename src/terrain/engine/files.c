#include "terrain/engine/files.h"

#include "base/text.h"
#include "os/path.h"

static const char *G_GNUC_PRINTF(2, 3) formatted_path(const char *folder, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *name = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *path = path_in(folder, name);
    return text_intern(path);
}

EngineFiles engine_files(const char *folder, const char *name, const Terrain *terrain,
                         const Material *material) {
    EngineFiles files = {.terrain = *terrain,
                         .raw_heights = formatted_path(folder, "%s-heights.r16", name),
                         .ground_normals = formatted_path(folder, "%s-normals.png", name),
                         .scene = formatted_path(folder, "%s.json", name),
                         .godot_scene = formatted_path(folder, "%s.tscn", name),
                         .godot_shader = formatted_path(folder, "mipwalk_terrain.shader")};
    files.terrain.heightmap = formatted_path(folder, "%s-heights.exr", name);
    files.terrain.height = 1;
    files.terrain.splat_count = (terrain->layer_count + 3) / 4;
    for (uint32_t i = 0; i < files.terrain.splat_count; i++) {
        files.terrain.splats[i] = formatted_path(folder, "%s-splat%u.png", name, i);
    }
    for (uint32_t i = 0; i < terrain->layer_count; i++) {
        TerrainLayer *layer = &files.terrain.layers[i];
        *layer = layer_settled(layer, material);
        layer->has_green = false;
        layer->texture = formatted_path(folder, "%s-layer%u-color.png", name, i);
        layer->normal_map =
            layer->normal_map ? formatted_path(folder, "%s-layer%u-normal.png", name, i) : NULL;
        layer->height_map =
            layer->height_map ? formatted_path(folder, "%s-layer%u-height.png", name, i) : NULL;
        files.godot_reliefs[i] = layer->normal_map ? layer->normal_map : layer->height_map;
    }
    return files;
}

static void add_if_named(GPtrArray *paths, const char *path) {
    if (path) {
        g_ptr_array_add(paths, (char *)path);
    }
}

GPtrArray *engine_files_for_godot(const EngineFiles *files) {
    const Terrain *terrain = &files->terrain;
    GPtrArray *paths = g_ptr_array_new();
    add_if_named(paths, terrain->heightmap);
    add_if_named(paths, files->ground_normals);
    for (uint32_t i = 0; i < terrain->splat_count; i++) {
        add_if_named(paths, terrain->splats[i]);
    }
    for (uint32_t i = 0; i < terrain->layer_count; i++) {
        add_if_named(paths, terrain->layers[i].texture);
        add_if_named(paths, files->godot_reliefs[i]);
    }
    return paths;
}

const char *godot_import_path(const char *image) {
    g_autofree char *path = g_strconcat(image, ".import", NULL);
    return text_intern(path);
}

GPtrArray *engine_files_all(const EngineFiles *files) {
    GPtrArray *paths = engine_files_for_godot(files);
    for (uint32_t i = 0, images = paths->len; i < images; i++) {
        add_if_named(paths, godot_import_path(paths->pdata[i]));
    }
    for (uint32_t i = 0; i < files->terrain.layer_count; i++) {
        add_if_named(paths, files->terrain.layers[i].height_map);
    }
    add_if_named(paths, files->raw_heights);
    add_if_named(paths, files->scene);
    add_if_named(paths, files->godot_scene);
    add_if_named(paths, files->godot_shader);
    return paths;
}

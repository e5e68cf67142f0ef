#include "terrain/engine/godot.h"

#include "os/atomic_file.h"
#include "os/data_dir.h"
#include "os/file.h"
#include "terrain/scene_text.h"

// Godot's "lossless" is a PNG, which cannot hold floats.
enum { LOSSLESS = 0, UNCOMPRESSED = 3 };

// Left to itself, Godot would compress every image once it is seen in 3D, and fill in the colour
// under alpha 0, which in a splat map is the weights of three layers. Settings that are there
// already are the user's, or Godot's own completion of these.
static bool write_import(const char *image, bool tiles, Error *error) {
    const char *path = godot_import_path(image);
    g_autofree char *text =
        g_strdup_printf("[remap]\n\nimporter=\"texture\"\ntype=\"StreamTexture\"\n\n"
                        "[params]\n\ncompress/mode=%d\ncompress/normal_map=2\nflags/repeat=%d\n"
                        "flags/mipmaps=%s\nprocess/fix_alpha_border=false\ndetect_3d=false\n",
                        file_has_extension(image, ".exr") ? UNCOMPRESSED : LOSSLESS, tiles,
                        tiles ? "true" : "false");
    return file_exists(path) || atomic_file_write_text(path, text, EXISTING_REPLACE, error);
}

typedef struct SceneText {
    GString *resources, *parameters;
    uint32_t count; // of the resources
} SceneText;

// By its name alone, so that the folder may lie anywhere in a project.
static uint32_t add_resource(SceneText *scene, const char *path, const char *type) {
    g_autofree char *name = g_path_get_basename(path);
    g_string_append(scene->resources, "[ext_resource path=");
    append_quoted(scene->resources, name);
    g_string_append_printf(scene->resources, " type=\"%s\" id=%u]\n", type, ++scene->count);
    return scene->count;
}

// `number` goes after the uniform's name, unless it is negative.
static void add_texture(SceneText *scene, const char *uniform, int32_t number, const char *path) {
    if (path) {
        g_string_append_printf(scene->parameters, "shader_param/%s", uniform);
        if (number >= 0) {
            g_string_append_printf(scene->parameters, "%d", number);
        }
        g_string_append_printf(scene->parameters, " = ExtResource( %u )\n",
                               add_resource(scene, path, "Texture"));
    }
}

static void add_material(SceneText *scene, const EngineFiles *files, const Material *material) {
    const Terrain *terrain = &files->terrain;
    g_string_append_printf(
        scene->parameters,
        "shader = ExtResource( %u )\nshader_param/size = Vector2( %.7g, %.7g )\n"
        "shader_param/tint = Color( %g, %g, %g, 1 )\nshader_param/bump_strength = %f\n",
        add_resource(scene, files->godot_shader, "Shader"), terrain->size[0], terrain->size[1],
        material->color.r / 255.0, material->color.g / 255.0, material->color.b / 255.0,
        material->bump_strength);
    add_texture(scene, "heights", -1, terrain->heightmap);
    add_texture(scene, "normals", -1, files->ground_normals);
    for (int32_t i = 0; i < (int32_t)terrain->splat_count; i++) {
        add_texture(scene, "splat", i, terrain->splats[i]);
    }
    for (int32_t i = 0; i < (int32_t)terrain->layer_count; i++) {
        const TerrainLayer *layer = &terrain->layers[i];
        add_texture(scene, "color", i, layer->texture);
        add_texture(scene, "relief", i, files->godot_reliefs[i]);
        g_string_append_printf(scene->parameters,
                               "shader_param/layer%d = Plane( %.7g, %d, %d, %d )\n", i,
                               layer->tile_size, layer->detile, layer->triplanar,
                               (layer->normal_map ? 1 : 0) + (layer->height_map ? 2 : 0));
    }
}

// The mesh is flat, and the shader lifts it; so Godot must be told the box that it then fills.
static bool write_scene(const EngineFiles *files, const Ground *ground, const Material *material,
                        Error *error) {
    g_autoptr(GString) resources = g_string_new(NULL);
    g_autoptr(GString) parameters = g_string_new(NULL);
    SceneText scene = {resources, parameters, 0};
    add_material(&scene, files, material);
    const float *size = ground->size;
    g_autofree char *text = g_strdup_printf(
        "[gd_scene load_steps=%u format=2]\n\n%s\n"
        "[sub_resource type=\"ShaderMaterial\" id=1]\n%s\n"
        "[sub_resource type=\"PlaneMesh\" id=2]\nmaterial = SubResource( 1 )\n"
        "custom_aabb = AABB( %.7g, %.7g, %.7g, %.7g, %.7g, %.7g )\n"
        "size = Vector2( %.7g, %.7g )\nsubdivide_width = %u\nsubdivide_depth = %u\n\n"
        "[node name=\"Terrain\" type=\"MeshInstance\"]\nmesh = SubResource( 2 )\n",
        scene.count + 3, resources->str, parameters->str, -size[0] / 2, ground->lowest,
        -size[1] / 2, size[0], ground->highest - ground->lowest, size[1], size[0], size[1],
        ground->cells[0] - 1, ground->cells[1] - 1);
    return atomic_file_write_text(files->godot_scene, text, EXISTING_REPLACE, error);
}

bool engine_write_godot(const EngineFiles *files, const Ground *ground, const Material *material,
                        Error *error) {
    g_autofree char *source = data_path("godot/mipwalk_terrain.shader");
    g_autoptr(GBytes) shader = file_read(source, error);
    bool done =
        shader && atomic_file_write_text(files->godot_shader, g_bytes_get_data(shader, NULL),
                                         EXISTING_REPLACE, error);
    g_autoptr(GPtrArray) images = engine_files_for_godot(files);
    // The layers come after the heights, the normals and the splat maps.
    for (uint32_t i = 0; done && i < images->len; i++) {
        done = write_import(images->pdata[i], i >= 2 + files->terrain.splat_count, error);
    }
    return done && write_scene(files, ground, material, error);
}

#include "scene/read.h"

#include "base/text.h"
#include "material/settings.h"
#include "scene/read_material.h"
#include "scene/read_object.h"
#include "scene/read_terrain.h"

static bool read_color(Json value, Color *color, Error *error) {
    const char *text = NULL;
    return json_text(value, &text, error) &&
           (!text || color_parse(text, color, error) || json_place_error(value, error));
}

static bool read_camera(Json json, Scene *scene, Error *error) {
    const Json position = json_member(&json, "position");
    const Json target = json_member(&json, "target");
    scene->auto_frame = !position.node && !target.node;
    if (scene->auto_frame && scene->terrain.layer_count) {
        scene->camera.position[1] = 2.5F; // a level camera would see it edge on
    }
    return json_check_object(json, KEYS("position", "target", "fov"), error) &&
           read_vector(position, scene->camera.position, error) &&
           read_vector(target, scene->camera.target, error) &&
           json_number(json_member(&json, "fov"), 0.001, 179, &scene->camera.fov, error);
}

static bool read_light(Json json, Light *light, Error *error) {
    const Json direction = json_member(&json, "direction");
    light->is_aimed = direction.node != NULL;
    return json_check_object(json, KEYS("direction", "intensity"), error) &&
           read_direction(direction, light->direction, error) &&
           json_number(json_member(&json, "intensity"), 0, MOST_INTENSITY, &light->intensity,
                       error);
}

static bool read_lighting(Json root, Scene *scene, Error *error) {
    const Json show_sky = json_member(&root, "show_sky");
    bool shows_sky = false;
    int32_t shading = SHADING_SIMPLE;
    const bool read =
        read_light(json_member(&root, "light"), &scene->light, error) &&
        json_choice(json_member(&root, "shading"), SHADING_NAMES, &shading, error) &&
        json_choice(json_member(&root, "tone_map"), TONE_MAP_NAMES, &scene->tone_map, error) &&
        json_switch(json_member(&root, "shadows"), &scene->shadows, error) &&
        json_switch(show_sky, &shows_sky, error) &&
        json_number(json_member(&root, "sky_rotation"), -MOST_DEGREES, MOST_DEGREES,
                    &scene->sky_rotation, error);
    scene->shading = (Shading)shading;
    scene->show_sky = show_sky.node ? shows_sky : UNSET;
    return read;
}

static bool read_environment(const SceneParser *parser, Json json) {
    Scene *scene = parser->scene;
    if (!cJSON_IsArray(json.node)) {
        scene->environment_count = json.node != NULL;
        return json_path(json, parser->folder, &scene->environment[0], parser->error);
    }
    if (!json_check_list(json, CUBE_FACES, CUBE_FACES, parser->error)) {
        return false;
    }
    JSON_FOR_EACH (face, &json) {
        if (!json_path(face, parser->folder, &scene->environment[scene->environment_count++],
                       parser->error)) {
            return false;
        }
    }
    return true;
}

static bool read_root(SceneParser *parser, Json root, JsonText *source) {
    static const char *const keys[] = {
        "version",      "caption",   "background", "camera",      "light",
        "shadows",      "shading",   "tone_map",   "environment", "show_sky",
        "sky_rotation", "materials", "objects",    "terrain",     NULL};
    Scene *scene = parser->scene;
    Error *error = parser->error;
    const Json materials = json_member(&root, "materials");
    const char *caption = NULL;
    // The version comes first: a newer file's keys are not misspellings.
    const bool read = json_check_version(root, error) && json_check_object(root, keys, error) &&
                      json_text(json_member(&root, "caption"), &caption, error) &&
                      read_color(json_member(&root, "background"), &scene->background, error) &&
                      read_lighting(root, scene, error) &&
                      read_environment(parser, json_member(&root, "environment")) &&
                      read_materials(parser, materials) &&
                      read_terrain(parser, json_member(&root, "terrain"), materials) &&
                      read_camera(json_member(&root, "camera"), scene, error) &&
                      read_objects(parser, json_member(&root, "objects"), source);
    scene->caption = text_intern(caption);
    return read;
}

bool read_scene(Scene *scene, char *text, size_t size, const char *folder, const Listener *listener,
                Error *error) {
    JsonText source = {.size = size};
    source.text = text;
    g_autoptr(cJSON) root = json_text_parse(&source, error);
    if (!root) {
        return false;
    }
    g_autoptr(GHashTable) materials = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GHashTable) models = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    SceneParser parser = {.scene = scene,
                          .folder = {.path = folder, .trail = scene->trail},
                          .listener = listener,
                          .material_indices = materials,
                          .plain_material = UINT32_MAX,
                          .model_paths = models,
                          .error = error};
    return read_root(&parser, (Json){.node = root}, &source);
}

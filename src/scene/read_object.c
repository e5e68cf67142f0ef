#include "scene/read_object.h"

#include "scene/add_model.h"
#include "scene/read_material.h"

static bool read_orbit(Json json, Object *object, Error *error) {
    return json_check_object(json, KEYS("center", "axis", "speed"), error) &&
           read_vector(json_member(&json, "center"), object->orbit_center, error) &&
           read_direction(json_member(&json, "axis"), object->orbit_axis, error) &&
           json_number(json_member(&json, "speed"), -JSON_NUMBER_MOST, JSON_NUMBER_MOST,
                       &object->orbit_speed, error);
}

// A flattened object keeps a trace of thickness, without which its normals could face either way.
static bool read_scale(Json json, vec3 scale, Error *error) {
    const bool read = json_spread(json, 3, -JSON_NUMBER_MOST, JSON_NUMBER_MOST, scale, error);
    const float trace = 1e-9F * glm_vec3_norm(scale);
    for (size_t axis = 0; axis < 3; axis++) {
        scale[axis] = scale[axis] == 0 ? trace : scale[axis];
    }
    return read;
}

static bool read_placement(Json json, Object *object, Error *error) {
    return read_vector(json_member(&json, "position"), object->position, error) &&
           read_scale(json_member(&json, "scale"), object->scale, error) &&
           read_vector(json_member(&json, "rotation"), object->rotation, error) &&
           read_vector(json_member(&json, "spin"), object->spin, error) &&
           read_orbit(json_member(&json, "orbit"), object, error);
}

static bool add_model(SceneParser *parser, Json mesh, const Object *object) {
    const char *name = NULL;
    if (!json_text(mesh, &name, parser->error)) {
        return false;
    }
    // A model may stand in the scene a million times, and the disk is asked once.
    const char *path = g_hash_table_lookup(parser->model_paths, name);
    if (!path) {
        if (!json_path(mesh, parser->folder, &path, parser->error)) {
            return false;
        }
        g_hash_table_insert(parser->model_paths, g_strdup(name), (char *)path);
    }
    return scene_add_model(parser->scene, path, object, parser->listener, parser->error) ||
           json_place_error(mesh, parser->error);
}

static uint32_t plain_material(SceneParser *parser) {
    if (parser->plain_material == UINT32_MAX) {
        const Material material = scene_default_material(parser->scene);
        parser->plain_material = scene_add_material(parser->scene, &material);
    }
    return parser->plain_material;
}

static bool read_object(SceneParser *parser, Json json) {
    static const char *const keys[] = {"shape", "material", "position", "scale", "rotation",
                                       "spin",  "orbit",    "mesh",     NULL};
    Error *error = parser->error;
    const Json mesh = json_member(&json, "mesh");
    int32_t shape = -1;
    Object object = object_default(0, MODEL_OWN_MATERIALS);
    if (!json_check_object(json, keys, error) ||
        !json_choice(json_member(&json, "shape"), SHAPE_NAMES, &shape, error) ||
        !read_material_name(parser, json_member(&json, "material"), &object.material) ||
        !read_placement(json, &object, error)) {
        return false;
    }
    if ((shape >= 0) == (mesh.node != NULL)) {
        return JSON_FAIL(json, error, "expected either \"shape\" or \"mesh\"");
    }
    const bool named = object.material != MODEL_OWN_MATERIALS;
    if (named && scene_material(parser->scene, object.material)->mirror && shape != SHAPE_QUAD &&
        shape != SHAPE_PLANE) {
        return JSON_FAIL(json, error,
                         "only a quad or a plane can be a mirror; others take \"reflectivity\"");
    }
    if (mesh.node) {
        return add_model(parser, mesh, &object);
    }
    object.mesh = (uint32_t)shape;
    object.material = named ? object.material : plain_material(parser);
    scene_add_object(parser->scene, &object);
    return true;
}

bool read_objects(SceneParser *parser, Json list, JsonText *source) {
    if (!json_check_list(list, 0, UINT32_MAX, parser->error)) {
        return false;
    }
    const uint64_t count = source->object_count + (uint64_t)cJSON_GetArraySize(list.node);
    if (!scene_reserve_objects(parser->scene, count, parser->error)) {
        return false;
    }
    for (uint32_t i = 0; i < source->object_count; i++) {
        g_autoptr(cJSON) item = json_text_next_object(source, parser->error);
        if (!item || !read_object(parser, (Json){item, &list, i})) {
            return false;
        }
    }
    // The tree holds the items only if the key was spelled with escapes.
    JSON_FOR_EACH (item, &list) {
        if (!read_object(parser, item)) {
            return false;
        }
    }
    // Models add an object for each part, so the total is known only now.
    return scene_reserve_objects(parser->scene, 0, parser->error);
}

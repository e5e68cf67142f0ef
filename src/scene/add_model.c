#include "scene/add_model.h"

#include "base/limits.h"
#include "base/text.h"
#include "model/read.h"
#include "model/tangents.h"

typedef struct ScenePart {
    uint32_t mesh;
    Material own;
    uint32_t own_index; // in the scene, once an object uses it; until then MODEL_OWN_MATERIALS
    bool warn_of_uvs;   // it has none, and nobody has been told
} ScenePart;

static gboolean move_image(void *name, void *image, void *images) {
    g_hash_table_insert(images, name, image);
    return TRUE;
}

// The scene takes the model's meshes and images.
static GArray *read_parts(Scene *scene, const char *path, const Listener *listener, Error *error) {
    g_auto(Model) model = {0};
    if (!model_read(path, scene->trail, listener, &model, error)) {
        return NULL;
    }
    g_hash_table_foreach_steal(model.images, move_image, scene->model_images);
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(ScenePart));
    for (uint32_t i = 0; i < model.parts->len; i++) {
        ModelPart *read = model_part(&model, i);
        const ScenePart part = {.mesh = scene_add_mesh(scene, &read->mesh),
                                .own = read->material,
                                .own_index = MODEL_OWN_MATERIALS,
                                .warn_of_uvs = !read->has_uvs};
        read->mesh = (Mesh){0};
        g_array_append_val(parts, part);
    }
    return parts;
}

static uint32_t own_material(Scene *scene, ScenePart *part) {
    if (part->own_index == MODEL_OWN_MATERIALS) {
        // Only a terrain that mipwalk published asks for the simple light, to look as it did live.
        part->own.shading = part->own.lit == LIT_ON ? SHADING_SIMPLE : scene->shading;
        part->own_index = scene_add_material(scene, &part->own);
    }
    return part->own_index;
}

bool scene_add_model(Scene *scene, const char *path, const Object *placement,
                     const Listener *listener, Error *error) {
    path = text_intern(path);
    GArray *parts = g_hash_table_lookup(scene->models, path);
    if (!parts) {
        parts = read_parts(scene, path, listener, error);
        if (!parts) {
            return false;
        }
        g_hash_table_insert(scene->models, (char *)path, parts);
    }
    if (scene->objects->len + parts->len > LIMIT_OBJECTS) {
        return FAIL(error, "%s: its parts take the scene over the limit of %d objects", path,
                    LIMIT_OBJECTS);
    }
    for (guint i = 0; i < parts->len; i++) {
        ScenePart *part = &g_array_index(parts, ScenePart, i);
        Object object = *placement;
        object.mesh = part->mesh;
        if (object.material == MODEL_OWN_MATERIALS) {
            object.material = own_material(scene, part);
        }
        if (part->warn_of_uvs && scene_material(scene, object.material)->slots[SLOT_COLOR].image) {
            part->warn_of_uvs = false;
            listener_warn(listener,
                          "%s: \"%s\" has no texture coordinates, so it shows one texel; unwrap it",
                          path, part->own.name);
        }
        scene_add_object(scene, &object);
    }
    return scene->materials->len <= LIMIT_MATERIALS ||
           FAIL(error, "%s: its materials take the scene over the limit of %d", path,
                LIMIT_MATERIALS);
}

bool scene_make_tangents(const Scene *scene, Error *error) {
    for (uint32_t i = 0; g_hash_table_size(scene->models) > 0 && i < scene->objects->len; i++) {
        const Object *object = scene_object(scene, i);
        const Material *material = scene_material(scene, object->material);
        const SlotKind kind = material_bump_slot(material);
        Mesh *mesh = &g_array_index(scene->meshes, Mesh, object->mesh);
        if (mesh->from_model && material_has_bumps(material) &&
            !mesh_make_tangents(mesh, &material->slots[kind], error)) {
            return false;
        }
    }
    return true;
}

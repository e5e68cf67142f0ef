// Puts models in a scene. Each file is read once, however often it stands there.
#include "base/limits.h"
#include "base/text.h"
#include "scene/load.h"
#include "scene/model_import.h"

typedef struct ModelPart {
    uint32_t mesh;
    Material own;
    uint32_t own_index; // in the scene, once an object uses it; until then MODEL_OWN_MATERIALS
    bool warn_of_uvs;   // it has none, and nobody has been told
} ModelPart;

static GArray *read_parts(Scene *scene, const char *path, const Listener *listener, Error *error) {
    g_auto(Import) import = {0};
    if (!import_open(&import, path, scene->sources, listener, error)) {
        return NULL;
    }
    const uint32_t count = import.model->mNumMaterials;
    g_autofree ImportedMesh *meshes = g_new0(ImportedMesh, count);
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(ModelPart));
    const bool read = import_meshes(&import, meshes, error);
    for (uint32_t i = 0; i < count; i++) {
        Mesh *mesh = &meshes[i].mesh;
        if (!read || !mesh->index_count) {
            mesh_clear(mesh);
            continue;
        }
        mesh_measure(mesh);
        ModelPart part = {.mesh = scene_add_mesh(scene, mesh),
                          .own = import_material(&import, i, scene->embedded_images, listener),
                          .own_index = MODEL_OWN_MATERIALS,
                          .warn_of_uvs = !meshes[i].has_uvs};
        part.own.vertex_colors = meshes[i].has_colors;
        g_array_append_val(parts, part);
    }
    if (!parts->len) {
        if (read) {
            error_set(error, "the model has no triangles");
        }
        error_prefix(error, "%s", path);
        return NULL;
    }
    return g_steal_pointer(&parts);
}

static uint32_t own_material(Scene *scene, ModelPart *part) {
    if (part->own_index == MODEL_OWN_MATERIALS) {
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
        ModelPart *part = &g_array_index(parts, ModelPart, i);
        Object object = *placement;
        object.mesh = part->mesh;
        if (object.material == MODEL_OWN_MATERIALS) {
            object.material = own_material(scene, part);
        }
        if (part->warn_of_uvs && scene_material(scene, object.material)->texture) {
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

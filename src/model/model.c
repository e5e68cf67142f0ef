#include "model/model.h"

#include "model/import_material.h"
#include "model/import_mesh.h"

static void clear_part(void *part) {
    mesh_clear(&((ModelPart *)part)->mesh);
}

bool model_read(const char *path, Trail *trail, const Listener *listener, Model *model,
                Error *error) {
    *model = (Model){.parts = g_array_new(FALSE, FALSE, sizeof(ModelPart)),
                     .embedded_images = g_hash_table_new_full(g_str_hash, g_str_equal, NULL,
                                                              (GDestroyNotify)g_bytes_unref)};
    g_array_set_clear_func(model->parts, clear_part);
    g_auto(Import) import = {0};
    if (!import_open(&import, path, trail, listener, error)) {
        return false;
    }
    const uint32_t count = import.model->mNumMaterials;
    g_autofree ImportedMesh *meshes = g_new0(ImportedMesh, count);
    const bool read = import_meshes(&import, meshes, error);
    for (uint32_t i = 0; i < count; i++) {
        import_note_images(&import, i);
        if (!read || !meshes[i].mesh.index_count) {
            mesh_clear(&meshes[i].mesh);
            continue;
        }
        ModelPart part = {.mesh = meshes[i].mesh,
                          .material = import_material(&import, i, model->embedded_images, listener),
                          .has_uvs = meshes[i].has_uvs};
        mesh_measure(&part.mesh);
        part.material.vertex_colors = meshes[i].has_colors;
        g_array_append_val(model->parts, part);
    }
    if (!read) {
        return FAIL_IN(error, "%s", path);
    }
    return model->parts->len > 0 || FAIL(error, "%s: the model has no triangles", path);
}

void model_clear(Model *model) {
    g_clear_pointer(&model->parts, g_array_unref);
    g_clear_pointer(&model->embedded_images, g_hash_table_unref);
}

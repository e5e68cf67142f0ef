#include "model/read.h"

#include "model/fbx/fbx.h"
#include "model/file_kind.h"
#include "model/gltf/gltf.h"
#include "model/obj/obj.h"
#include "os/file.h"
#include "os/parallel.h"

static bool read_format(Import *import, Error *error) {
    const ModelFormat format = model_format(import->path);
    bool is_read = false;
    if (format == MODEL_OBJ) {
        size_t size = 0;
        g_autoptr(FILE) stream = file_open(import->path, &size, error);
        if (!stream) {
            return false;
        }
        is_read = obj_read(import, stream, size, error);
    } else {
        g_autoptr(GBytes) file = file_read(import->path, error);
        if (!file) {
            return false;
        }
        is_read = format == MODEL_GLTF ? gltf_read(import, file, error)
                  : format == MODEL_FBX
                      ? fbx_read(import, file, error)
                      : FAIL(error, "not a glTF, GLB, OBJ or FBX model; export it as one");
    }
    return is_read || FAIL_IN(error, "%s", import->path);
}

static void drop_empty_parts(Model *model) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < model->parts->len; i++) {
        const ModelPart part = *model_part(model, i);
        if (mesh_first_index(&part.mesh, TOPOLOGY_COUNT) > 0) {
            *model_part(model, i) = *model_part(model, kept);
            *model_part(model, kept++) = part;
        }
    }
    g_array_set_size(model->parts, kept);
}

static void measure_parts(void *model, size_t begin, size_t end) {
    for (size_t i = begin; i < end; i++) {
        mesh_measure(&model_part(model, (uint32_t)i)->mesh);
    }
}

bool model_read(const char *path, Trail *trail, const Listener *listener, Model *model,
                Error *error) {
    *model = model_empty();
    g_auto(Import) import = import_start(path, trail, listener, model);
    trail_follow(trail, path);
    if (!read_format(&import, error)) {
        return false;
    }
    drop_empty_parts(model);
    import_warn_of_left_out(&import);
    parallel_for(model->parts->len, 1, measure_parts, model);
    return model->parts->len > 0 ||
           FAIL(error, "%s: the model has no triangles, lines or points", path);
}

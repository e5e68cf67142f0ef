// Any bytes either fail with a reason or give meshes that can be drawn. With READS_OBJ they are an
// OBJ file, and after a form feed its MTL file.
#include "base/limits.h"
#include "model/gltf/gltf.h"
#include "model/obj/obj.h"
#include "model/sound.h"
#include "model/tangents.h"
#include "os/file.h"
#include "target.h"

#include <string.h>

static const char *side_file;

// The linker sends two functions here, so that no path in the text is ever opened.
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
GBytes *__wrap_file_read(const char *path, Error *error) {
    error_set(error, "%s: no such file", path);
    return side_file ? g_bytes_new_static(side_file, strlen(side_file)) : NULL;
}

const char *__wrap_path_resolve(G_GNUC_UNUSED const char *folder, const char *name) {
    return strlen(name) % 2 ? "nowhere/odd" : "nowhere/even";
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)

static void check_mesh(const Mesh *mesh) {
    for (uint32_t i = 0; i < mesh_first_index(mesh, TOPOLOGY_COUNT); i++) {
        g_assert_true(mesh->indices[i] < mesh->vertex_count);
        const Vertex *vertex = &mesh->vertices[mesh->indices[i]];
        g_assert_true(position_is_sound(vertex->position) && position_is_sound(vertex->normal));
        g_assert_true(position_is_sound(vertex->tangent) &&
                      isfinite(vertex->uv[0] + vertex->uv[1]));
        g_assert_true(mesh->lacks_tangents || vertex->tangent[3] != 0 ||
                      i >= mesh->index_counts[TOPOLOGY_TRIANGLES]);
    }
}

static bool read_model(Import *import, GString *text, Error *error) {
    if (!READS_OBJ) {
        g_autoptr(GBytes) file = g_bytes_new_static(text->str, text->len);
        return gltf_read(import, file, error);
    }
    const char *feed = memchr(text->str, '\f', text->len);
    const size_t size = feed ? (size_t)(feed - text->str) + 1 : text->len;
    side_file = feed ? feed + 1 : NULL;
    g_autoptr(FILE) stream = fmemopen(text->str, size, "r");
    return obj_read(import, stream, size, error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    limits_set_budget(4 << 20);
    // As file_read gives it: not empty, and with a zero after the end.
    g_autoptr(GString) text = g_string_new_len((const char *)data, (gssize)size);
    g_auto(Model) model = model_empty();
    g_auto(Import) import = import_start("nowhere/model", NULL, NULL, &model);
    Error error = {""};
    if (size == 0 || !read_model(&import, text, &error)) {
        g_assert_true(size == 0 || error.text[0]);
        return 0;
    }
    for (uint32_t i = 0; i < model.parts->len; i++) {
        ModelPart *part = model_part(&model, i);
        mesh_measure(&part->mesh);
        check_mesh(&part->mesh);
        mesh_make_tangents(&part->mesh, &part->material.slots[SLOT_NORMALS], &error);
        check_mesh(&part->mesh);
    }
    return 0;
}

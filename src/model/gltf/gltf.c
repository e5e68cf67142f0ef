#include "model/gltf/gltf.h"

#include "model/flatten.h"
#include "model/gltf/bytes.h"
#include "model/gltf/material.h"
#include "model/gltf/mesh.h"
#include "model/gltf/placement.h"

static void note_left_out(const Gltf *gltf) {
    import_leave_out_some(gltf->import, json_length(json_member(&gltf->root, "animations")),
                          "animation");
    import_leave_out_some(gltf->import, json_length(json_member(&gltf->root, "cameras")), "camera");
    import_leave_out_some(gltf->import, MAX(gltf->counts[GLTF_SCENES], 1U) - 1, "other scene");
}

static bool place_meshes(Gltf *gltf, GArray *placements, GArray *packed) {
    NodeTree tree;
    if (!gltf_read_nodes(gltf, &tree)) {
        return false;
    }
    for (uint32_t i = 0; i < tree.shown_count; i++) {
        const Json *node = &gltf->items[GLTF_NODES][tree.shown[i]].json;
        GltfItem *item = NULL;
        if (!gltf_follow(gltf, json_member(node, "mesh"), GLTF_MESHES, &item)) {
            return false;
        }
        if (!item) {
            continue;
        }
        const GltfMesh *mesh = gltf_mesh(gltf, item, packed);
        Placement placement = {0};
        if (!mesh || !gltf_place(gltf, &tree, node, &item->json, &placement)) {
            return false;
        }
        placement.primitives = mesh->primitives;
        placement.primitive_count = mesh->primitive_count;
        g_array_append_val(placements, placement);
    }
    return true;
}

static bool check_meshes(const Gltf *gltf) {
    bool is_sound = true;
    for (uint32_t i = 0; is_sound && i < gltf->counts[GLTF_MESHES]; i++) {
        const GltfMesh *mesh = gltf->items[GLTF_MESHES][i].made;
        for (uint32_t j = 0; is_sound && mesh && j < mesh->primitive_count; j++) {
            is_sound = primitive_check(&mesh->primitives[j], gltf->error);
        }
    }
    return is_sound;
}

bool gltf_read(Import *import, GBytes *file, Error *error) {
    g_auto(Gltf) gltf = {0};
    if (!gltf_open(&gltf, import, file, error)) {
        return false;
    }
    gltf_note_files(&gltf);
    note_left_out(&gltf);
    g_autoptr(GArray) placements = g_array_new(FALSE, FALSE, sizeof(Placement));
    g_autoptr(GArray) packed = draco_list_create();
    return gltf_unpack_views(&gltf) && gltf_read_materials(&gltf) &&
           place_meshes(&gltf, placements, packed) && draco_unpack(packed, error) &&
           check_meshes(&gltf) && flatten(import, placements, error);
}

#include "model/gltf/placement.h"

#include "base/limits.h"
#include "model/gltf/accessor.h"

#include <float.h>

typedef struct Skin {
    mat4 *joints;
    uint32_t count;
} Skin;

// EXT_mesh_gpu_instancing: each instance's transform comes before the node's.
static bool read_instances(Gltf *gltf, const Json *node, Placement *placement) {
    static const struct {
        const char *name;
        uint32_t width;
    } PARTS[] = {{"TRANSLATION", 3}, {"ROTATION", 4}, {"SCALE", 3}};
    Json holder;
    const Json extension = gltf_extension(node, "EXT_mesh_gpu_instancing", &holder);
    const Json attributes = json_member(&extension, "attributes");
    Column columns[G_N_ELEMENTS(PARTS)] = {0};
    const Column *first = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++) {
        const Widths widths = {PARTS[i].width, PARTS[i].width};
        if (!gltf_column(gltf, json_member(&attributes, PARTS[i].name), widths, &columns[i])) {
            return false;
        }
        first = !first && columns[i].data ? &columns[i] : first;
        if (columns[i].data && columns[i].count != first->count) {
            return JSON_FAIL(attributes, gltf->error, "their accessors differ in count");
        }
    }
    if (!first) {
        return true;
    }
    mat4 *matrices = import_allocate(gltf->import, first->count, sizeof(mat4), gltf->error);
    for (uint32_t i = 0; matrices && i < first->count; i++) {
        vec4 values[] = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
        for (size_t part = 0; part < G_N_ELEMENTS(PARTS); part++) {
            if (columns[part].data) {
                column_read(&columns[part], i, 1, values[part], 4);
            }
        }
        matrix_from_parts(values[0], values[1], values[2], matrices[i]);
        glm_mat4_mul(placement->matrices[0], matrices[i], matrices[i]);
    }
    placement->matrices = matrices;
    placement->copies = first->count;
    return matrices != NULL;
}

static bool read_morphs(const Gltf *gltf, Json weights, Placement *placement) {
    if (!weights.node) {
        return true;
    }
    MorphWeight *morphs =
        import_allocate(gltf->import, json_length(weights), sizeof *morphs, gltf->error);
    if (!morphs || !json_check_list(weights, 0, UINT32_MAX, gltf->error)) {
        return false;
    }
    placement->morphs = morphs;
    JSON_FOR_EACH (weight, &weights) {
        MorphWeight *next = &morphs[placement->morph_count];
        next->target = weight.index;
        if (!json_number(weight, -FLT_MAX, FLT_MAX, &next->weight, gltf->error)) {
            return false;
        }
        placement->morph_count += next->weight != 0;
    }
    return placement->morph_count <= LIMIT_MORPH_TARGETS ||
           JSON_FAIL(weights, gltf->error, "%u that are not 0 are over the limit of %d",
                     placement->morph_count, LIMIT_MORPH_TARGETS);
}

// A joint's matrix takes a vertex from where it was bound to where the joint is now.
static bool read_skin(Gltf *gltf, const NodeTree *tree, const Json *json, Skin *skin) {
    const Json joints = json_member(json, "joints");
    Column unbinding = {0};
    if (!json_require(*json, "joints", gltf->error) ||
        !json_check_list(joints, 1, UINT32_MAX, gltf->error) ||
        !gltf_column(gltf, json_member(json, "inverseBindMatrices"), (Widths){16, 16},
                     &unbinding)) {
        return false;
    }
    skin->count = json_length(joints);
    if (unbinding.data && unbinding.count < skin->count) {
        return JSON_FAIL(*json, gltf->error, "it has %u joints, and %u inverseBindMatrices",
                         skin->count, unbinding.count);
    }
    skin->joints = import_allocate(gltf->import, skin->count, sizeof(mat4), gltf->error);
    JSON_FOR_EACH (reference, &joints) {
        GltfItem *node = NULL;
        if (!skin->joints || !gltf_follow(gltf, reference, GLTF_NODES, &node) || !node) {
            return false;
        }
        mat4 unbind = GLM_MAT4_IDENTITY_INIT;
        if (unbinding.data) {
            column_read(&unbinding, reference.index, 1, (float *)unbind, 16);
        }
        glm_mat4_mul(tree->matrices[node->json.index], unbind, skin->joints[reference.index]);
    }
    return true;
}

static bool find_skin(Gltf *gltf, const NodeTree *tree, const Json *node, Placement *placement) {
    GltfItem *item = NULL;
    if (!gltf_follow(gltf, json_member(node, "skin"), GLTF_SKINS, &item)) {
        return false;
    }
    if (!item) {
        return true;
    }
    if (!item->made) {
        item->made = import_allocate(gltf->import, 1, sizeof(Skin), gltf->error);
        if (!item->made || !read_skin(gltf, tree, &item->json, item->made)) {
            return false;
        }
    }
    const Skin *skin = item->made;
    placement->joints = skin->joints;
    placement->joint_count = skin->count;
    return true;
}

bool gltf_place(Gltf *gltf, const NodeTree *tree, const Json *node, const Json *mesh,
                Placement *placement) {
    placement->matrices = &tree->matrices[node->index];
    placement->copies = 1;
    const Json own_weights = json_member(node, "weights");
    return read_instances(gltf, node, placement) &&
           read_morphs(gltf, own_weights.node ? own_weights : json_member(mesh, "weights"),
                       placement) &&
           find_skin(gltf, tree, node, placement);
}

#include "model/gltf/nodes.h"

enum { NO_NODE = -1 };

typedef struct Links {
    int32_t parent, first_child, next_sibling;
    bool is_placed, is_shown;
} Links;

void matrix_from_parts(vec3 translation, versor rotation, vec3 scale, mat4 matrix) {
    glm_quat_normalize(rotation);
    glm_quat_mat4(rotation, matrix);
    glm_scale(matrix, scale);
    glm_vec3_copy(translation, matrix[3]);
}

static bool read_matrix(const Gltf *gltf, const Json *node, mat4 matrix) {
    vec3 translation = {0, 0, 0}, scale = {1, 1, 1};
    versor rotation = {0, 0, 0, 1};
    if (!gltf_numbers(gltf, node, "translation", 3, translation) ||
        !gltf_numbers(gltf, node, "rotation", 4, rotation) ||
        !gltf_numbers(gltf, node, "scale", 3, scale)) {
        return false;
    }
    matrix_from_parts(translation, rotation, scale, matrix);
    return gltf_numbers(gltf, node, "matrix", 16, (float *)matrix);
}

static bool link_children(const Gltf *gltf, const Json *node, Links *links) {
    const Json children = json_member(node, "children");
    if (!json_check_list(children, 0, UINT32_MAX, gltf->error)) {
        return false;
    }
    int32_t *next = &links[node->index].first_child;
    JSON_FOR_EACH (reference, &children) {
        GltfItem *child = NULL;
        if (!gltf_follow(gltf, reference, GLTF_NODES, &child) || !child) {
            return false;
        }
        Links *own = &links[child->json.index];
        if (own->parent != NO_NODE) {
            return JSON_FAIL(reference, gltf->error,
                             "node %u is a child twice, or in a cycle; nodes must form trees",
                             child->json.index);
        }
        own->parent = (int32_t)node->index;
        *next = (int32_t)child->json.index;
        next = &own->next_sibling;
    }
    return true;
}

// The node after this one, depth first, under `top`. No recursion, since a chain may be very long.
static int32_t next_node(const Links *links, int32_t node, int32_t top, bool descends) {
    if (descends && links[node].first_child != NO_NODE) {
        return links[node].first_child;
    }
    while (node != top && links[node].next_sibling == NO_NODE) {
        node = links[node].parent;
    }
    return node == top ? NO_NODE : links[node].next_sibling;
}

static void place_tree(Links *links, int32_t root, mat4 *matrices) {
    for (int32_t node = root; node != NO_NODE; node = next_node(links, node, root, true)) {
        if (node != root) {
            glm_mat4_mul(matrices[links[node].parent], matrices[node], matrices[node]);
        }
        links[node].is_placed = true;
    }
}

// Some exporters list a child in the scene too. It is shown once.
static void show_tree(Links *links, int32_t top, NodeTree *tree) {
    for (int32_t node = top; node != NO_NODE;) {
        const bool is_new = !links[node].is_shown;
        if (is_new) {
            links[node].is_shown = true;
            tree->shown[tree->shown_count++] = (uint32_t)node;
        }
        node = next_node(links, node, top, is_new);
    }
}

static bool show_scene(const Gltf *gltf, Links *links, NodeTree *tree) {
    GltfItem *scene = NULL;
    if (gltf->counts[GLTF_SCENES] == 0) {
        for (int32_t node = 0; node < (int32_t)gltf->counts[GLTF_NODES]; node++) {
            show_tree(links, node, tree);
        }
        return true;
    }
    if (!gltf_follow(gltf, json_member(&gltf->root, "scene"), GLTF_SCENES, &scene)) {
        return false;
    }
    const Json roots = json_member(&(scene ? scene : gltf->items[GLTF_SCENES])->json, "nodes");
    if (!json_check_list(roots, 0, UINT32_MAX, gltf->error)) {
        return false;
    }
    JSON_FOR_EACH (reference, &roots) {
        GltfItem *root = NULL;
        if (!gltf_follow(gltf, reference, GLTF_NODES, &root) || !root) {
            return false;
        }
        show_tree(links, (int32_t)root->json.index, tree);
    }
    return true;
}

static bool place_nodes(const Gltf *gltf, Links *links, mat4 *matrices) {
    const Json *nodes = &gltf->lists[GLTF_NODES];
    JSON_FOR_EACH (node, nodes) {
        links[node.index] =
            (Links){.parent = NO_NODE, .first_child = NO_NODE, .next_sibling = NO_NODE};
    }
    JSON_FOR_EACH (node, nodes) {
        if (!read_matrix(gltf, &node, matrices[node.index]) || !link_children(gltf, &node, links)) {
            return false;
        }
    }
    JSON_FOR_EACH (node, nodes) {
        if (links[node.index].parent == NO_NODE) {
            place_tree(links, (int32_t)node.index, matrices);
        }
    }
    JSON_FOR_EACH (node, nodes) {
        if (!links[node.index].is_placed) {
            return JSON_FAIL(node, gltf->error, "its parents form a cycle; nodes must form trees");
        }
    }
    return true;
}

bool gltf_read_nodes(const Gltf *gltf, NodeTree *tree) {
    const uint32_t count = gltf->counts[GLTF_NODES];
    Links *links = import_allocate(gltf->import, count, sizeof *links, gltf->error);
    *tree =
        (NodeTree){.matrices = import_allocate(gltf->import, count, sizeof(mat4), gltf->error),
                   .shown = import_allocate(gltf->import, count, sizeof(uint32_t), gltf->error)};
    return links && tree->matrices && tree->shown && place_nodes(gltf, links, tree->matrices) &&
           show_scene(gltf, links, tree);
}

// A glTF's trees of nodes: where each node is, and which ones its scene shows.
#pragma once

#include "model/gltf/document.h"

#include <cglm/cglm.h>

typedef struct NodeTree {
    mat4 *matrices;  // into the model, for each node
    uint32_t *shown; // the scene's nodes, depth first
    uint32_t shown_count;
} NodeTree;

// The tree lasts as long as the import. A file with no scene shows all its nodes.
bool gltf_read_nodes(const Gltf *gltf, NodeTree *tree);

// Scales, then turns, then moves. The rotation is x, y, z, w, of any length.
void matrix_from_parts(vec3 translation, versor rotation, vec3 scale, mat4 matrix);

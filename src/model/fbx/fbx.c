#include "model/fbx/fbx.h"

#include "image/srgb.h"
#include "model/fbx/material.h"
#include "model/flatten.h"

#include <string.h>

static Column column_of(const struct aiMesh *mesh, const void *data, size_t stride,
                        uint32_t width) {
    return (Column){.data = data, .stride = stride, .count = mesh->mNumVertices, .width = width};
}

// On a textured mesh they are mostly masks for an engine's shader, and engines do not show them.
static void read_colors(Import *import, struct aiMesh *mesh, const ModelPart *part,
                        Column *column) {
    struct aiColor4D *colors = mesh->mColors[0];
    if (colors && part->material.slots[SLOT_COLOR].image) {
        import_leave_out(import, "vertex colours under a texture");
        return;
    }
    for (uint32_t i = 0; colors && i < mesh->mNumVertices; i++) {
        colors[i] = (struct aiColor4D){srgb_to_linear(colors[i].r), srgb_to_linear(colors[i].g),
                                       srgb_to_linear(colors[i].b), 1};
    }
    *column = column_of(mesh, colors, sizeof *colors, 3);
}

static bool read_mesh(Import *import, struct aiMesh *mesh, Primitive *primitive, Error *error) {
    const uint32_t corners = mesh->mNumFaces > 0 ? MIN(mesh->mFaces[0].mNumIndices, 3U) : 3;
    uint32_t *indices =
        import_allocate(import, (uint64_t)mesh->mNumFaces * corners, sizeof *indices, error);
    if (!indices) {
        return false;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < mesh->mNumFaces; i++) {
        if (mesh->mFaces[i].mNumIndices == corners) {
            memcpy(indices + count, mesh->mFaces[i].mIndices, corners * sizeof *indices);
            count += corners;
        }
    }
    *primitive = (Primitive){.name = mesh->mName.data,
                             .part = mesh->mMaterialIndex,
                             .mode = corners == 3   ? MODE_TRIANGLES
                                     : corners == 2 ? MODE_LINES
                                                    : MODE_POINTS,
                             .indices = {.data = (const uint8_t *)indices,
                                         .stride = sizeof *indices,
                                         .count = count,
                                         .width = 1,
                                         .type = NUMBER_UINT32}};
    const ModelPart *part = model_part(import->model, primitive->part);
    Column *columns = primitive->vertices.of;
    const size_t stride = sizeof(struct aiVector3D);
    columns[SEMANTIC_POSITION] = column_of(mesh, mesh->mVertices, stride, 3);
    columns[SEMANTIC_NORMAL] = column_of(mesh, mesh->mNormals, stride, 3);
    for (uint32_t i = 0; i < part->uvs.set_count; i++) {
        columns[SEMANTIC_UV + i] =
            column_of(mesh, mesh->mTextureCoords[part->uvs.sets[i]], stride, 2);
    }
    read_colors(import, mesh, part, &columns[SEMANTIC_COLOR]);
    if (mesh->mNumBones > 0 || mesh->mNumAnimMeshes > 0) {
        import_leave_out(import, mesh->mNumBones > 0 ? "skins" : "blend shapes");
    }
    return true;
}

static double setting(const AssimpScene *scene, const char *key, double otherwise) {
    const struct aiMetadataEntry *entry = assimp_metadata(scene, key);
    if (!entry) {
        return otherwise;
    }
    return entry->mType == AI_INT32    ? *(const int32_t *)entry->mData
           : entry->mType == AI_FLOAT  ? (double)*(const float *)entry->mData
           : entry->mType == AI_DOUBLE ? *(const double *)entry->mData
                                       : otherwise;
}

// From the file's axes and unit to y up and metres. Only some versions of assimp put this in the
// root.
static void find_root_matrix(const AssimpScene *scene, mat4 matrix) {
    static const char *const keys[][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    glm_mat4_zero(matrix);
    matrix[3][3] = 1;
    for (size_t ours = 0; ours < 3; ours++) {
        const double theirs = setting(scene, keys[ours][0], (double)ours);
        matrix[theirs == 1   ? 1
               : theirs == 2 ? 2
                             : 0][ours] = setting(scene, keys[ours][1], 1) < 0 ? -1 : 1;
    }
    if (glm_mat4_det(matrix) == 0) {
        glm_mat4_identity(matrix);
    }
    const double centimetres = setting(scene, "UnitScaleFactor", 1);
    glm_scale_uni(matrix, centimetres > 0 && centimetres < 1e9 ? (float)(centimetres / 100) : 1);
}

typedef struct PlacedNode {
    const struct aiNode *node;
    mat4 *matrix;
} PlacedNode;

static bool place_nodes(Import *import, const AssimpScene *scene, const Primitive *primitives,
                        GArray *placements, Error *error) {
    PlacedNode root = {scene->mRootNode, import_allocate(import, 1, sizeof(mat4), error)};
    if (!root.matrix) {
        return false;
    }
    find_root_matrix(scene, *root.matrix);
    g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(PlacedNode));
    g_array_append_vals(nodes, &root, root.node != NULL);
    for (uint32_t at = 0; at < nodes->len; at++) {
        const PlacedNode parent = g_array_index(nodes, PlacedNode, at);
        for (uint32_t i = 0; i < parent.node->mNumMeshes; i++) {
            const Placement placement = {.primitives = &primitives[parent.node->mMeshes[i]],
                                         .primitive_count = 1,
                                         .matrices = parent.matrix,
                                         .copies = 1};
            g_array_append_val(placements, placement);
        }
        mat4 *matrices = import_allocate(import, parent.node->mNumChildren, sizeof(mat4), error);
        if (!matrices) {
            return false;
        }
        for (uint32_t i = 0; i < parent.node->mNumChildren; i++) {
            const PlacedNode child = {parent.node->mChildren[i], &matrices[i]};
            memcpy(matrices[i], &child.node->mTransformation, sizeof(mat4));
            glm_mat4_transpose(matrices[i]);
            glm_mat4_mul(*parent.matrix, matrices[i], matrices[i]);
            g_array_append_val(nodes, child);
        }
    }
    return true;
}

bool fbx_read(Import *import, GBytes *file, Error *error) {
    g_autoptr(AssimpScene) scene = assimp_read_fbx(file, error);
    if (!scene) {
        return false;
    }
    import->model->format = "FBX";
    import->model->mesh_count = scene->mNumMeshes;
    import_leave_out_some(import, scene->mNumAnimations, "animation");
    import_leave_out_some(import, scene->mNumCameras, "camera");
    import_leave_out_some(import, scene->mNumLights, "light");
    Primitive *primitives = import_allocate(import, scene->mNumMeshes, sizeof *primitives, error);
    bool is_read = primitives && fbx_read_materials(import, scene, error);
    for (uint32_t i = 0; is_read && i < scene->mNumMeshes; i++) {
        is_read = read_mesh(import, scene->mMeshes[i], &primitives[i], error);
    }
    g_autoptr(GArray) placements = g_array_new(FALSE, FALSE, sizeof(Placement));
    return is_read && place_nodes(import, scene, primitives, placements, error) &&
           flatten(import, placements, error);
}

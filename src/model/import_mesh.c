// Flattens a model's tree of nodes into one mesh for each material.
#include "model/import_mesh.h"

#include "base/limits.h"
#include "image/srgb.h"
#include "model/import_material.h"

#include <cglm/cglm.h>
#include <string.h>

static const float COORDINATE_MOST = 1e9F;

// One of assimp's meshes, where a node puts it.
typedef struct Piece {
    const struct aiMesh *source;
    float matrix[16];
} Piece;

static void collect(const struct aiScene *model, const struct aiNode *node, mat4 parent,
                    GArray *pieces) {
    mat4 matrix;
    memcpy(matrix, &node->mTransformation, sizeof matrix);
    glm_mat4_transpose(matrix);
    glm_mat4_mul(parent, matrix, matrix);
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        Piece piece = {.source = model->mMeshes[node->mMeshes[i]]};
        memcpy(piece.matrix, matrix, sizeof matrix);
        g_array_append_val(pieces, piece);
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        collect(model, node->mChildren[i], matrix, pieces);
    }
}

static bool allocate(GArray *pieces, ImportedMesh *meshes, uint32_t mesh_count, Error *error) {
    uint64_t bytes = 0;
    for (guint i = 0; i < pieces->len; i++) {
        const struct aiMesh *source = g_array_index(pieces, Piece, i).source;
        Mesh *mesh = &meshes[source->mMaterialIndex].mesh;
        if (!g_uint_checked_add(&mesh->vertex_count, mesh->vertex_count, source->mNumVertices) ||
            !g_uint_checked_add(&mesh->index_count, mesh->index_count, 3 * source->mNumFaces)) {
            return FAIL(error, "the model has too many vertices");
        }
        bytes += source->mNumVertices * sizeof(Vertex) + source->mNumFaces * sizeof(uint32_t[3]);
        meshes[source->mMaterialIndex].has_colors |= source->mColors[0] != NULL;
    }
    for (uint32_t i = 0; i < mesh_count; i++) {
        bytes += meshes[i].has_colors ? meshes[i].mesh.vertex_count * sizeof(vec4) : 0;
    }
    if (!limits_check_budget(bytes, "the model", error)) {
        return false;
    }
    for (uint32_t i = 0; i < mesh_count; i++) {
        Mesh *mesh = &meshes[i].mesh;
        const size_t room = (size_t)mesh->vertex_count + 1;
        *mesh = (Mesh){.vertices = g_try_new0(Vertex, room),
                       .streams[STREAM_COLORS] =
                           meshes[i].has_colors ? g_try_new(float, 4 * room) : NULL,
                       .indices = g_try_new(uint32_t, mesh->index_count + 1UL),
                       .from_model = true};
        const bool lacks_colors = meshes[i].has_colors && !mesh->streams[STREAM_COLORS];
        if (!mesh->vertices || !mesh->indices || lacks_colors) {
            return FAIL(error, "not enough memory for the model");
        }
    }
    return true;
}

static void transform(mat4 matrix, struct aiVector3D vector, float w, vec3 result) {
    glm_mat4_mulv3(matrix, (vec3){vector.x, vector.y, vector.z}, w, result);
}

static void copy_colors(const struct aiMesh *source, bool is_obj, float *rgba) {
    const struct aiColor4D *colors = source->mColors[0];
    bool has_alpha = false; // assimp leaves it 0 where a glTF has only red, green and blue
    for (unsigned i = 0; colors && i < source->mNumVertices; i++) {
        has_alpha |= colors[i].a != 0;
    }
    for (unsigned i = 0; i < source->mNumVertices; i++) {
        const struct aiColor4D color = colors ? colors[i] : (struct aiColor4D){1, 1, 1, 1};
        const float channels[4] = {color.r, color.g, color.b, has_alpha ? color.a : 1};
        for (size_t c = 0; c < 4; c++) {
            const float value = fminf(fmaxf(channels[c], 0), 1);
            *rgba++ = is_obj && c < 3 ? srgb_to_linear(value) : value;
        }
    }
}

// Adds up the directions in which u and v grow over each triangle. Until finish_tangent, a vertex
// has the first in its tangent, and in w a vote on which side of it v shrinks.
static void add_triangle_tangents(Vertex *corners[3]) {
    vec3 edges[2];
    vec2 steps[2];
    for (size_t i = 0; i < 2; i++) {
        glm_vec3_sub(corners[i + 1]->position, corners[0]->position, edges[i]);
        glm_vec2_sub(corners[i + 1]->uv, corners[0]->uv, steps[i]);
    }
    const float side = glm_signf(glm_vec2_cross(steps[0], steps[1]));
    vec3 along_u;
    glm_vec3_scale(edges[0], side * steps[1][1], along_u);
    glm_vec3_muladds(edges[1], -side * steps[0][1], along_u);
    glm_vec3_normalize(along_u);
    for (size_t i = 0; i < 3; i++) {
        glm_vec3_add(corners[i]->tangent, along_u, corners[i]->tangent);
        corners[i]->tangent[3] -= side;
    }
}

static bool make_unit(vec3 vector) {
    const float length = hypotf(hypotf(vector[0], vector[1]), vector[2]);
    glm_vec3_divs(vector, length, vector);
    return isnormal(length);
}

// Whatever the file held, the normal and the tangent end up of length 1 and at right angles.
static void finish_tangent(Vertex *vertex) {
    float *normal = vertex->normal;
    float *tangent = vertex->tangent;
    if (!make_unit(normal)) {
        glm_vec3_copy(GLM_YUP, normal);
    }
    glm_vec3_muladds(normal, -glm_vec3_dot(normal, tangent), tangent);
    if (!make_unit(tangent)) {
        glm_vec3_cross(fabsf(normal[1]) < 0.9F ? GLM_YUP : GLM_ZUP, normal, tangent);
        make_unit(tangent);
    }
    tangent[3] = tangent[3] < 0 ? -1 : 1;
}

static void copy_directions(const struct aiMesh *source, mat4 matrix, Vertex *vertices) {
    // Columns of cofactors carry normals, even where the matrix flattens an axis.
    mat4 cofactors = GLM_MAT4_IDENTITY_INIT;
    const float handedness = glm_mat4_det(matrix) < 0 ? -1 : 1;
    for (size_t i = 0; i < 3; i++) {
        glm_vec3_cross(matrix[(i + 1) % 3], matrix[(i + 2) % 3], cofactors[i]);
        glm_vec3_scale(cofactors[i], handedness, cofactors[i]);
    }
    for (unsigned i = 0; source->mNormals && i < source->mNumVertices; i++) {
        Vertex *vertex = &vertices[i];
        transform(cofactors, source->mNormals[i], 0, vertex->normal);
        if (source->mTangents) {
            vec3 up;
            vec3 across;
            transform(matrix, source->mTangents[i], 0, vertex->tangent);
            transform(matrix, source->mBitangents[i], 0, up);
            glm_vec3_cross(vertex->normal, vertex->tangent, across);
            vertex->tangent[3] = glm_vec3_dot(across, up);
        }
    }
}

static void append_triangles(const struct aiMesh *source, bool mirrored, Mesh *mesh) {
    for (unsigned i = 0; i < source->mNumFaces; i++) {
        const struct aiFace *face = &source->mFaces[i];
        if (face->mNumIndices != 3) {
            continue; // a point or a line
        }
        Vertex *corners[3];
        for (size_t corner = 0; corner < 3; corner++) {
            const uint32_t index =
                mesh->vertex_count + face->mIndices[mirrored ? 2 - corner : corner];
            mesh->indices[mesh->index_count++] = index;
            corners[corner] = &mesh->vertices[index];
        }
        if (!source->mTangents) {
            add_triangle_tangents(corners);
        }
    }
}

static bool append_piece(const Import *import, const Piece *piece, ImportedMesh *into,
                         Error *error) {
    const struct aiMesh *source = piece->source;
    mat4 matrix;
    memcpy(matrix, piece->matrix, sizeof matrix);
    UvSource uv = import_uv_source(import, source->mMaterialIndex);
    const struct aiVector3D *uvs =
        uv.set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? source->mTextureCoords[uv.set] : NULL;
    Vertex *vertices = into->mesh.vertices + into->mesh.vertex_count;
    for (unsigned i = 0; i < source->mNumVertices; i++) {
        Vertex *vertex = &vertices[i];
        transform(matrix, source->mVertices[i], 1, vertex->position);
        for (size_t row = 0; uvs && row < 2; row++) {
            vertex->uv[row] = glm_vec3_dot(uv.rows[row], (vec3){uvs[i].x, uvs[i].y, 1});
        }
        if (!(glm_vec3_norm(vertex->position) + glm_vec2_norm(vertex->uv) <= COORDINATE_MOST)) {
            return FAIL(error, "a vertex of \"%s\" has a coordinate that is not a number within %g",
                        source->mName.data, COORDINATE_MOST);
        }
    }
    if (into->has_colors) {
        copy_colors(source, import->is_obj,
                    into->mesh.streams[STREAM_COLORS] + 4 * (size_t)into->mesh.vertex_count);
    }
    copy_directions(source, matrix, vertices);
    append_triangles(source, glm_mat4_det(matrix) < 0, &into->mesh);
    for (unsigned i = 0; i < source->mNumVertices; i++) {
        finish_tangent(&vertices[i]);
    }
    into->mesh.vertex_count += source->mNumVertices;
    into->has_uvs |= uvs != NULL;
    return true;
}

bool import_meshes(const Import *import, ImportedMesh *meshes, Error *error) {
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    if (import->model->mRootNode) {
        collect(import->model, import->model->mRootNode, GLM_MAT4_IDENTITY, pieces);
    }
    if (!allocate(pieces, meshes, import->model->mNumMaterials, error)) {
        return false;
    }
    for (guint i = 0; i < pieces->len; i++) {
        const Piece *piece = &g_array_index(pieces, Piece, i);
        if (!append_piece(import, piece, &meshes[piece->source->mMaterialIndex], error)) {
            return false;
        }
    }
    return true;
}

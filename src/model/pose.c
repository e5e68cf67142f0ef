#include "model/pose.h"

#include "mip/texel.h"
#include "model/sound.h"

#include <string.h>

typedef struct Values {
    vec4 of[SEMANTIC_COUNT][POSE_AT_ONCE];
} Values;

// A matrix, and what follows from it.
typedef struct Mover {
    mat4 matrix;
    mat4 cofactors; // they carry normals, even where the matrix flattens an axis
    float handedness;
} Mover;

static void finish_mover(Mover *mover) {
    glm_mat4_zero(mover->cofactors);
    for (size_t i = 0; i < 3; i++) {
        glm_vec3_cross(mover->matrix[(i + 1) % 3], mover->matrix[(i + 2) % 3], mover->cofactors[i]);
    }
    mover->handedness = glm_vec3_dot(mover->matrix[0], mover->cofactors[0]) < 0 ? -1 : 1;
    glm_mat4_scale(mover->cofactors, mover->handedness);
}

static bool is_skinned(Pose pose) {
    return pose.placement->joint_count > 0 && pose.primitive->influence_count > 0;
}

// False if the vertex follows a joint that the skin lacks.
static bool blend_joints(Pose pose, uint32_t vertex, Mover *mover) {
    const Placement *placement = pose.placement;
    glm_mat4_zero(mover->matrix);
    float total = 0;
    bool is_sound = true;
    for (uint32_t set = 0; set < pose.primitive->influence_count; set++) {
        vec4 joints, weights;
        column_read(&pose.primitive->influences[set].joints, vertex, 1, joints, 4);
        column_read(&pose.primitive->influences[set].weights, vertex, 1, weights, 4);
        for (size_t i = 0; i < 4; i++) {
            const bool exists = joints[i] >= 0 && joints[i] < (float)placement->joint_count;
            is_sound &= exists || weights[i] == 0;
            for (size_t column = 0; exists && column < 4; column++) {
                glm_vec4_muladds(placement->joints[(size_t)joints[i]][column], weights[i],
                                 mover->matrix[column]);
            }
            total += weights[i];
        }
    }
    // Quantised weights seldom add up to 1. A vertex with none follows the first joint.
    if (total > 0) {
        glm_mat4_scale(mover->matrix, 1 / total);
    } else {
        glm_mat4_copy(placement->joints[0], mover->matrix);
    }
    return is_sound;
}

static bool find_mover(Pose pose, uint32_t vertex, Mover *mover) {
    glm_mat4_copy(pose.placement->matrices[pose.copy], mover->matrix);
    const bool is_sound = !is_skinned(pose) || blend_joints(pose, vertex, mover);
    finish_mover(mover);
    return is_sound;
}

bool pose_mirrors(Pose pose, uint32_t vertex) {
    Mover mover;
    find_mover(pose, vertex, &mover);
    return mover.handedness < 0;
}

static void add_morph(const Column *column, float weight, uint32_t first, uint32_t count,
                      vec4 *values) {
    vec4 shifts[POSE_AT_ONCE];
    memset(shifts, 0, count * sizeof *shifts);
    column_read(column, first, count, shifts[0], 4);
    for (uint32_t i = 0; i < count; i++) {
        glm_vec4_muladds(shifts[i], weight, values[i]);
    }
}

static void read_values(Pose pose, Semantic semantic, uint32_t first, uint32_t count,
                        vec4 *values) {
    const Primitive *primitive = pose.primitive;
    const Column *column = &primitive->vertices.of[semantic];
    for (uint32_t i = 0; i < count; i++) {
        glm_vec4_fill(values[i], semantic == SEMANTIC_COLOR ? 1 : 0);
    }
    if (!column->data) {
        return;
    }
    column_read(column, first, count, values[0], 4);
    for (uint32_t i = 0; i < pose.placement->morph_count; i++) {
        const MorphWeight morph = pose.placement->morphs[i];
        if (morph.target < primitive->target_count &&
            primitive->targets[morph.target].of[semantic].data) {
            add_morph(&primitive->targets[morph.target].of[semantic], morph.weight, first, count,
                      values);
        }
    }
}

// `vector` has 0 as its fourth number.
static void turn(mat4 matrix, vec4 vector, float turned[3]) {
    vec4 result;
    glm_mat4_mulv(matrix, vector, result);
    glm_vec3_copy(result, turned);
}

// At right angles to the normal, or else zero.
static void place_tangent(Mover *mover, vec4 own, Vertex *vertex) {
    float *tangent = vertex->tangent;
    const float side = own[3] * mover->handedness < 0 ? -1 : 1;
    own[3] = 0;
    turn(mover->matrix, own, tangent);
    tangent[3] = lay_flat(tangent, vertex->normal) && glm_vec3_norm2(vertex->normal) > 0 ? side : 0;
}

static uint32_t write_streams(Values *values, uint32_t count, const Mesh *mesh, size_t at) {
    uint32_t faults = 0;
    float *colors = mesh->streams[STREAM_COLORS];
    for (size_t i = 0; colors && i < 4 * (size_t)count; i++) {
        colors[4 * at + i] = clamp_unit(values->of[SEMANTIC_COLOR][i / 4][i % 4]);
    }
    float *uvs = mesh->streams[STREAM_SECOND_UVS];
    for (size_t i = 0; uvs && i < count; i++) {
        faults |= uv_settle(values->of[SEMANTIC_SECOND_UV][i]) ? 0 : POSE_BAD_UV;
        glm_vec2_copy(values->of[SEMANTIC_SECOND_UV][i], &uvs[2 * (at + i)]);
    }
    return faults;
}

uint32_t pose_vertices(Pose pose, uint32_t first, uint32_t count, const ModelPart *part,
                       uint32_t at) {
    g_assert(count <= POSE_AT_ONCE);
    Values values;
    for (Semantic semantic = 0; semantic < SEMANTIC_COUNT; semantic++) {
        read_values(pose, semantic, first, count, values.of[semantic]);
    }
    const bool has_tangents = pose.primitive->vertices.of[SEMANTIC_TANGENT].data != NULL;
    uint32_t faults = write_streams(&values, count, &part->mesh, at);
    Mover mover;
    for (uint32_t i = 0; i < count; i++) {
        if ((i == 0 || is_skinned(pose)) && !find_mover(pose, first + i, &mover)) {
            faults |= POSE_BAD_JOINT;
        }
        Vertex *vertex = &part->mesh.vertices[at + i];
        *vertex = (Vertex){0};
        turn(mover.matrix, values.of[SEMANTIC_POSITION][i], vertex->position);
        glm_vec3_add(vertex->position, mover.matrix[3], vertex->position);
        faults |= position_is_sound(vertex->position) ? 0 : POSE_BAD_POSITION;
        uv_transform(part->uvs.first_transform, values.of[SEMANTIC_UV][i], vertex->uv);
        faults |= uv_settle(vertex->uv) ? 0 : POSE_BAD_UV;
        turn(mover.cofactors, values.of[SEMANTIC_NORMAL][i], vertex->normal);
        make_unit(vertex->normal);
        if (has_tangents) {
            place_tangent(&mover, values.of[SEMANTIC_TANGENT][i], vertex);
        }
    }
    return faults;
}

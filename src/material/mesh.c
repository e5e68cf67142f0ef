#include "material/mesh.h"

#include <cglm/cglm.h>
#include <string.h>

uint32_t mesh_first_index(const Mesh *mesh, Topology topology) {
    uint32_t first = 0;
    for (Topology earlier = 0; earlier < topology; earlier++) {
        first += mesh->index_counts[earlier];
    }
    return first;
}

void mesh_measure(Mesh *mesh) {
    // In locals, which the compiler need not store after each vertex.
    vec3 low, high;
    glm_vec3_fill(low, mesh->vertex_count ? FLT_MAX : 0);
    glm_vec3_fill(high, mesh->vertex_count ? -FLT_MAX : 0);
    bool lacks_normals = false, lacks_tangents = false;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        Vertex *vertex = &mesh->vertices[i];
        glm_vec3_minv(low, vertex->position, low);
        glm_vec3_maxv(high, vertex->position, high);
        lacks_normals |= glm_vec3_norm2(vertex->normal) == 0;
        lacks_tangents |= vertex->tangent[3] == 0;
    }
    mesh->lacks_normals = lacks_normals;
    mesh->lacks_tangents = lacks_tangents;
    glm_vec3_copy(low, mesh->low);
    glm_vec3_copy(high, mesh->high);
}

void mesh_box(const Mesh *mesh, float center[3], float reach[3]) {
    for (size_t axis = 0; axis < 3; axis++) {
        center[axis] = (mesh->low[axis] + mesh->high[axis]) / 2;
        reach[axis] = (mesh->high[axis] - mesh->low[axis]) / 2;
    }
}

void mesh_face_normal(const Mesh *mesh, uint32_t first, float normal[3]) {
    const uint32_t *corners = mesh->indices + first;
    vec3 edges[2];
    for (size_t i = 0; i < 2; i++) {
        glm_vec3_sub(mesh->vertices[corners[i + 1]].position, mesh->vertices[corners[0]].position,
                     edges[i]);
    }
    glm_vec3_cross(edges[0], edges[1], normal);
}

bool mesh_is_small_and_convex(const Mesh *mesh) {
    const uint64_t most_tests = 1 << 21;
    const uint32_t corners = mesh->index_counts[TOPOLOGY_TRIANGLES];
    if ((uint64_t)(corners / 3) * mesh->vertex_count > most_tests) {
        return false;
    }
    const float slack = 1e-5F * glm_vec3_distance((float *)mesh->low, (float *)mesh->high);
    for (uint32_t first = 0; first < corners; first += 3) {
        float *corner = mesh->vertices[mesh->indices[first]].position;
        vec3 normal;
        mesh_face_normal(mesh, first, normal);
        const float most = slack * glm_vec3_norm(normal);
        for (uint32_t i = 0; i < mesh->vertex_count; i++) {
            vec3 away;
            glm_vec3_sub(mesh->vertices[i].position, corner, away);
            if (glm_vec3_dot(away, normal) > most) {
                return false;
            }
        }
    }
    return true;
}

void mesh_copy_stream(const Mesh *mesh, MeshStream stream, float *values) {
    const size_t floats = stream_floats(stream);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const float white[] = {1, 1, 1, 1};
        const float *stand_in = stream == STREAM_COLORS ? white : mesh->vertices[i].uv;
        const float *own = mesh->streams[stream];
        memcpy(values + i * floats, own ? own + i * floats : stand_in, floats * sizeof(float));
    }
}

void mesh_clear(Mesh *mesh) {
    for (MeshStream stream = 0; stream < STREAM_COUNT; stream++) {
        g_free(mesh->streams[stream]);
    }
    g_free(mesh->vertices);
    g_free(mesh->indices);
    *mesh = (Mesh){0};
}

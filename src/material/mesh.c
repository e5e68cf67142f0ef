#include "material/mesh.h"

#include <cglm/cglm.h>
#include <string.h>

void mesh_measure(Mesh *mesh) {
    glm_vec3_fill(mesh->low, mesh->vertex_count ? FLT_MAX : 0);
    glm_vec3_fill(mesh->high, mesh->vertex_count ? -FLT_MAX : 0);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        glm_vec3_minv(mesh->low, mesh->vertices[i].position, mesh->low);
        glm_vec3_maxv(mesh->high, mesh->vertices[i].position, mesh->high);
    }
}

void mesh_box(const Mesh *mesh, float center[3], float reach[3]) {
    for (size_t axis = 0; axis < 3; axis++) {
        center[axis] = (mesh->low[axis] + mesh->high[axis]) / 2;
        reach[axis] = (mesh->high[axis] - mesh->low[axis]) / 2;
    }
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

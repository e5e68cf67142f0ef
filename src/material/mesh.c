#include "material/mesh.h"

#include <cglm/cglm.h>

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

void mesh_clear(Mesh *mesh) {
    g_free(mesh->vertices);
    g_free(mesh->indices);
    *mesh = (Mesh){0};
}

#include "check/project/uv_sample.h"

#include "model/uv_plan.h"

#include <cglm/cglm.h>

UvSample uv_sample_of(const Mesh *mesh, const Material *material, SlotKind kind) {
    static const float ONCE[2] = {1, 1}, IN_PLACE[2] = {0, 0};
    const bool is_tiled = slot_info(kind)->lie == SLOT_TILED;
    const uint32_t triangles = mesh->index_counts[TOPOLOGY_TRIANGLES] / 3;
    const uint32_t stride = triangles / MOST_UV_TRIANGLES | 1;
    return (UvSample){.mesh = mesh,
                      .slot = &material->slots[kind],
                      .tiling = is_tiled ? material->tiling : ONCE,
                      .offset = is_tiled ? material->uv_offset : IN_PLACE,
                      .count = triangles / stride,
                      .stride = stride};
}

UvTriangle uv_sample_at(const UvSample *sample, uint32_t index) {
    const Mesh *mesh = sample->mesh;
    const float *second = sample->slot->second_uvs ? mesh->streams[STREAM_SECOND_UVS] : NULL;
    const uint32_t first = 3 * index * sample->stride;
    UvTriangle triangle;
    float(*corners)[2] = triangle.corners;
    for (uint32_t i = 0; i < 3; i++) {
        const size_t vertex = mesh->indices[first + i];
        uv_transform(sample->slot->transform,
                     second ? second + 2 * vertex : mesh->vertices[vertex].uv, corners[i]);
        for (size_t axis = 0; axis < 2; axis++) {
            corners[i][axis] = corners[i][axis] * sample->tiling[axis] + sample->offset[axis];
        }
    }
    vec3 normal;
    mesh_face_normal(mesh, first, normal);
    triangle.area = glm_vec3_norm(normal) / 2;
    triangle.uv_area = fabsf((corners[1][0] - corners[0][0]) * (corners[2][1] - corners[0][1]) -
                             (corners[2][0] - corners[0][0]) * (corners[1][1] - corners[0][1])) /
                       2;
    return triangle;
}

void uv_sample_repeats(const UvSample *sample, bool repeats[2]) {
    const float overhang = 0.05F; // of a tile, which a careless island may have
    double area = 0, crossing[2] = {0};
    float least[2] = {INFINITY, INFINITY}, most[2] = {-INFINITY, -INFINITY};
    for (uint32_t i = 0; i < sample->count; i++) {
        const UvTriangle triangle = uv_sample_at(sample, i);
        area += triangle.uv_area;
        for (size_t axis = 0; axis < 2; axis++) {
            const float a = triangle.corners[0][axis], b = triangle.corners[1][axis],
                        c = triangle.corners[2][axis];
            const float low = MIN(a, MIN(b, c)), high = MAX(a, MAX(b, c));
            crossing[axis] +=
                floorf(low + overhang) < floorf(high - overhang) ? triangle.uv_area : 0;
            least[axis] = MIN(least[axis], low);
            most[axis] = MAX(most[axis], high);
        }
    }
    // A mirrored half is often moved one tile aside, and that is no repeat.
    for (size_t axis = 0; axis < 2; axis++) {
        repeats[axis] = crossing[axis] > 0.1 * area ||
                        (most[axis] - least[axis] > 2.5F && area * sample->stride > 2.5);
    }
}

#include "render/software/cube_triangles.h"

#include "gpu/pipeline.h"

#include <string.h>

enum { BINDING_VERTICES, BINDING_FRAMES };

CubeTriangles cube_triangles_create(const Mesh *cube) {
    static const Attribute attributes[] = {
        {.location = ATTRIBUTE_POSITION,
         .components = 3,
         .offset = offsetof(PlacedVertex, position)},
        {.location = ATTRIBUTE_UV, .components = 3, .offset = offsetof(PlacedVertex, uv)},
        {.location = ATTRIBUTE_MATERIAL,
         .components = 1,
         .offset = offsetof(PlacedVertex, material),
         .type = ATTRIBUTE_UINT},
        {.location = ATTRIBUTE_NORMAL,
         .components = 3,
         .offset = offsetof(PlacedFrame, normal),
         .binding = BINDING_FRAMES},
        {.location = ATTRIBUTE_TANGENT,
         .components = 4,
         .offset = offsetof(PlacedFrame, tangent),
         .binding = BINDING_FRAMES},
    };
    return (CubeTriangles){
        .cube = cube,
        .array = vertex_array_create(attributes, G_N_ELEMENTS(attributes), "cube triangles")};
}

void cube_triangles_destroy(CubeTriangles *triangles) {
    vertex_array_destroy(&triangles->array);
}

bool cube_triangles_begin(CubeTriangles *triangles, Ring *ring, uint32_t count, bool with_frames,
                          Error *error) {
    const size_t corners = 3 * (size_t)count;
    const size_t frames_at = corners * sizeof(PlacedVertex);
    const size_t size = frames_at + (with_frames ? corners * sizeof(PlacedFrame) : 0);
    Buffer range;
    uint8_t *bytes = ring_take(ring, size, &range, error);
    if (!bytes) {
        return false;
    }
    triangles->count = 0;
    triangles->vertices = (PlacedVertex *)bytes;
    triangles->frames = with_frames ? (PlacedFrame *)(bytes + frames_at) : NULL;
    vertex_array_attach(triangles->array, BINDING_VERTICES, range, sizeof(PlacedVertex));
    // An enabled attribute needs a buffer even when unread.
    vertex_array_attach(triangles->array, BINDING_FRAMES,
                        with_frames ? buffer_range(range, frames_at, size - frames_at) : range,
                        with_frames ? sizeof(PlacedFrame) : 0);
    return true;
}

// As in shaders/surface.vert. A face's normal is square to its two edges.
static PlacedFrame face_frame(const Transform *transform, const Vertex *vertex) {
    mat4 model = {{0}};
    memcpy(model, transform->rows, sizeof transform->rows);
    glm_mat4_transpose(model);
    vec3 up;
    glm_vec3_cross((float *)vertex->normal, (float *)vertex->tangent, up);
    PlacedFrame frame;
    glm_mat4_mulv3(model, (float *)vertex->tangent, 0, frame.tangent);
    glm_mat4_mulv3(model, up, 0, up);
    glm_vec3_normalize(frame.tangent);
    glm_vec3_normalize(up);
    glm_vec3_cross(frame.tangent, up, frame.normal);
    vec3 third;
    glm_vec3_cross(model[1], model[2], third);
    const float handedness = glm_vec3_dot(model[0], third) < 0 ? -1.0F : 1.0F;
    glm_vec3_scale(frame.normal, handedness, frame.normal);
    frame.tangent[3] = handedness;
    return frame;
}

void cube_triangles_add(CubeTriangles *triangles, const Instance *instance, uint32_t which,
                        bool inside_out) {
    const Transform *transform = &instance->transform;
    // Summed in the order of shaders/surface.vert, so that both give the same pixels.
    float placed[3][CUBE_CORNERS];
    for (size_t axis = 0; axis < 3; axis++) {
        const float *row = transform->rows[axis];
        FOR_EACH_LANE (i) {
            placed[axis][i] =
                row[0] * CORNER_X[i] + row[1] * CORNER_Y[i] + row[2] * CORNER_Z[i] + row[3];
        }
    }
    const Mesh *cube = triangles->cube;
    for (; which; which &= which - 1) {
        const size_t triangle = (size_t)__builtin_ctz(which);
        const size_t first = 3 * (size_t)triangles->count++;
        for (size_t i = 0; i < 3; i++) {
            const size_t from = inside_out ? (3 - i) % 3 : i; // geometry.c's winding
            const size_t corner = TRIANGLE_CORNERS[triangle][from];
            const Vertex *vertex = &cube->vertices[cube->indices[3 * triangle + from]];
            triangles->vertices[first + i] = (PlacedVertex){
                .position = {placed[0][corner], placed[1][corner], placed[2][corner]},
                .uv = {vertex->uv[0], vertex->uv[1]},
                .face = vertex->face,
                .material = instance->material};
        }
        if (triangles->frames) {
            const PlacedFrame frame =
                face_frame(transform, &cube->vertices[cube->indices[3 * triangle]]);
            for (size_t i = 0; i < 3; i++) {
                triangles->frames[first + i] = frame;
            }
        }
    }
}

void cube_triangles_draw(const CubeTriangles *triangles) {
    draw_triangles(triangles->array, 3 * triangles->count);
}

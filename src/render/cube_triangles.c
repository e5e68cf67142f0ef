#include "render/cube_triangles.h"

#include "shaders/bindings.h"

enum { MOST_TRIANGLES = 65536, STREAM_VERTICES = 0, STREAM_FRAMES = 1 };

CubeTriangles cube_triangles_create(const Mesh *cube, uint32_t cube_count) {
    static const Attribute attributes[] = {
        {ATTRIBUTE_POSITION, 3, .offset = offsetof(PlacedVertex, position)},
        {ATTRIBUTE_UV, 3, .offset = offsetof(PlacedVertex, uv)},
        {ATTRIBUTE_NORMAL, 3, offsetof(PlacedFrame, normal), .stream = STREAM_FRAMES},
        {ATTRIBUTE_TANGENT, 4, offsetof(PlacedFrame, tangent), .stream = STREAM_FRAMES},
    };
    const uint32_t capacity = MIN((cube_count + 1) * CUBE_TRIANGLES, (uint32_t)MOST_TRIANGLES);
    const size_t corners = (size_t)capacity * 3;
    CubeTriangles triangles = {
        .cube = cube,
        .capacity = capacity,
        .vertices = g_new(PlacedVertex, corners),
        .frames = g_new(PlacedFrame, corners),
        .vertex_buffer = buffer_create(corners * sizeof(PlacedVertex), NULL, "cube triangles"),
        .frame_buffer = buffer_create(corners * sizeof(PlacedFrame), NULL, "cube face normals"),
        .array = vertex_array_create(attributes, G_N_ELEMENTS(attributes), "cube triangles"),
    };
    vertex_array_attach(triangles.array, STREAM_VERTICES, triangles.vertex_buffer,
                        sizeof(PlacedVertex));
    vertex_array_attach(triangles.array, STREAM_FRAMES, triangles.frame_buffer,
                        sizeof(PlacedFrame));
    return triangles;
}

void cube_triangles_destroy(CubeTriangles *triangles) {
    g_free(triangles->vertices);
    g_free(triangles->frames);
    buffer_destroy(&triangles->vertex_buffer);
    buffer_destroy(&triangles->frame_buffer);
    vertex_array_destroy(&triangles->array);
}

// As shaders/surface.vert does it. A face's normal is square to its two edges.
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

void cube_triangles_add(CubeTriangles *triangles, const Transform *transform, uint32_t which,
                        bool with_frames) {
    // Summed in the order of shaders/surface.vert, so that both give the same pixels.
    float placed[3][CUBE_CORNERS];
    for (size_t axis = 0; axis < 3; axis++) {
        const float *row = transform->rows[axis];
        FOR_EACH_LANE(i) {
            placed[axis][i] =
                row[0] * CORNER_X[i] + row[1] * CORNER_Y[i] + row[2] * CORNER_Z[i] + row[3];
        }
    }
    const Mesh *cube = triangles->cube;
    for (; which; which &= which - 1) {
        const size_t triangle = (size_t)__builtin_ctz(which);
        const size_t first = 3 * (size_t)triangles->count++;
        for (size_t i = 0; i < 3; i++) {
            const size_t corner = TRIANGLE_CORNERS[triangle][i];
            const Vertex *vertex = &cube->vertices[cube->indices[3 * triangle + i]];
            triangles->vertices[first + i] =
                (PlacedVertex){{placed[0][corner], placed[1][corner], placed[2][corner]},
                               {vertex->uv[0], vertex->uv[1]},
                               vertex->face};
        }
        if (with_frames) {
            PlacedFrame *frames = &triangles->frames[first];
            frames[0] = frames[1] = frames[2] =
                face_frame(transform, &cube->vertices[cube->indices[3 * triangle]]);
        }
    }
}

void cube_triangles_draw(CubeTriangles *triangles, bool with_frames) {
    const uint32_t corners = 3 * triangles->count;
    buffer_write(triangles->vertex_buffer, 0, corners * sizeof(PlacedVertex), triangles->vertices);
    if (with_frames) {
        buffer_write(triangles->frame_buffer, 0, corners * sizeof(PlacedFrame), triangles->frames);
    }
    draw_triangles(triangles->array, corners);
    triangles->count = 0;
}

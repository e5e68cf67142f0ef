#include "render/cube_faces.h"

#include "shaders/bindings.h"

enum { MOST_FACES = 32768, STREAM_VERTICES = 0, STREAM_FRAMES = 1 };

static Buffer create_indices(const Mesh *cube, uint32_t face_count) {
    const uint32_t per_face = cube->index_count / CUBE_FACES;
    g_autofree uint32_t *indices = g_new(uint32_t, (size_t)face_count * per_face);
    for (uint32_t i = 0; i < face_count * per_face; i++) {
        indices[i] = i / per_face * 4 + cube->indices[i % per_face];
    }
    return buffer_create(sizeof(uint32_t) * face_count * per_face, indices, "cube face indices");
}

CubeFaces cube_faces_create(const Mesh *cube, uint32_t cube_count) {
    static const Attribute attributes[] = {
        {ATTRIBUTE_POSITION, 3, .offset = offsetof(FaceVertex, position)},
        {ATTRIBUTE_UV, 3, .offset = offsetof(FaceVertex, uv)},
        {ATTRIBUTE_NORMAL, 3, offsetof(FaceFrame, normal), .stream = STREAM_FRAMES},
        {ATTRIBUTE_TANGENT, 4, offsetof(FaceFrame, tangent), .stream = STREAM_FRAMES},
    };
    const uint32_t capacity = MIN((cube_count + 1) * CUBE_FACES, (uint32_t)MOST_FACES);
    const size_t corners = (size_t)capacity * 4;
    CubeFaces faces = {
        .cube = cube,
        .capacity = capacity,
        .vertices = g_new(FaceVertex, corners),
        .frames = g_new(FaceFrame, corners),
        .vertex_buffer = buffer_create(corners * sizeof(FaceVertex), NULL, "cube faces"),
        .frame_buffer = buffer_create(corners * sizeof(FaceFrame), NULL, "cube face normals"),
        .indices = create_indices(cube, capacity),
        .array = vertex_array_create(attributes, G_N_ELEMENTS(attributes), "cube faces"),
    };
    vertex_array_attach(faces.array, STREAM_VERTICES, faces.vertex_buffer, sizeof(FaceVertex));
    vertex_array_attach(faces.array, STREAM_FRAMES, faces.frame_buffer, sizeof(FaceFrame));
    vertex_array_attach_indices(faces.array, faces.indices);
    return faces;
}

void cube_faces_destroy(CubeFaces *faces) {
    g_free(faces->vertices);
    g_free(faces->frames);
    buffer_destroy(&faces->vertex_buffer);
    buffer_destroy(&faces->frame_buffer);
    buffer_destroy(&faces->indices);
    vertex_array_destroy(&faces->array);
}

// As shaders/surface.vert does it. A face's normal is square to its two edges.
static FaceFrame face_frame(mat4 model, const Vertex *vertex) {
    vec3 up;
    glm_vec3_cross((float *)vertex->normal, (float *)vertex->tangent, up);
    FaceFrame frame;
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

void cube_faces_add(CubeFaces *faces, const Transform *transform, uint32_t which,
                    bool with_frames) {
    mat4 model = {{0}};
    memcpy(model, transform->rows, sizeof transform->rows);
    glm_mat4_transpose(model);
    for (; which; which &= which - 1) {
        const Vertex *corners = &faces->cube->vertices[4 * (size_t)__builtin_ctz(which)];
        const size_t first = 4 * (size_t)faces->count++;
        for (size_t i = 0; i < 4; i++) {
            // Summed in the order of shaders/surface.vert, so that both give the same pixels.
            vec4 placed;
            glm_vec4_scale(model[0], corners[i].position[0], placed);
            glm_vec4_muladds(model[1], corners[i].position[1], placed);
            glm_vec4_muladds(model[2], corners[i].position[2], placed);
            glm_vec4_add(placed, model[3], placed);
            faces->vertices[first + i] = (FaceVertex){{placed[0], placed[1], placed[2]},
                                                      {corners[i].uv[0], corners[i].uv[1]},
                                                      corners[i].face};
        }
        if (with_frames) {
            FaceFrame *frames = &faces->frames[first];
            frames[0] = frames[1] = frames[2] = frames[3] = face_frame(model, corners);
        }
    }
}

void cube_faces_draw(CubeFaces *faces, bool with_frames) {
    const size_t corners = 4 * (size_t)faces->count;
    buffer_write(faces->vertex_buffer, 0, corners * sizeof(FaceVertex), faces->vertices);
    if (with_frames) {
        buffer_write(faces->frame_buffer, 0, corners * sizeof(FaceFrame), faces->frames);
    }
    const uint32_t index_count = faces->count * (faces->cube->index_count / CUBE_FACES);
    draw_indexed(faces->array, (DrawCommand){.index_count = index_count, .instance_count = 1});
    faces->count = 0;
}

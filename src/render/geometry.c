#include "render/geometry.h"

#include "shaders/bindings.h"

enum { STREAM_VERTICES, STREAM_INSTANCES };

static VertexArray create_vertex_array(void) {
    static const Attribute attributes[] = {
        {ATTRIBUTE_POSITION, 3, .offset = offsetof(Vertex, position)},
        {ATTRIBUTE_UV, 3, .offset = offsetof(Vertex, uv)}, // and `face`, which follows it
        {ATTRIBUTE_NORMAL, 3, .offset = offsetof(Vertex, normal)},
        {ATTRIBUTE_TANGENT, 4, .offset = offsetof(Vertex, tangent)},
        {ATTRIBUTE_COLOR, 4, .offset = offsetof(Vertex, color)},
        {ATTRIBUTE_TRANSFORM, 4, 0, STREAM_INSTANCES, ATTRIBUTE_FLOAT, true},
        {ATTRIBUTE_TRANSFORM + 1, 4, sizeof(vec4), STREAM_INSTANCES, ATTRIBUTE_FLOAT, true},
        {ATTRIBUTE_TRANSFORM + 2, 4, 2 * sizeof(vec4), STREAM_INSTANCES, ATTRIBUTE_FLOAT, true},
        {ATTRIBUTE_OBJECT, 1, offsetof(Instance, object), STREAM_INSTANCES, ATTRIBUTE_UINT, true},
    };
    return vertex_array_create(attributes, G_N_ELEMENTS(attributes), "meshes");
}

Geometry geometry_create(const Scene *scene) {
    Geometry geometry = {.array = create_vertex_array(),
                         .meshes = g_new(DrawCommand, scene->meshes->len)};
    size_t vertex_count = 0;
    size_t index_count = 0;
    for (uint32_t i = 0; i < scene->meshes->len; i++) {
        const Mesh *mesh = scene_mesh(scene, i);
        geometry.meshes[i] = (DrawCommand){.index_count = mesh->index_count,
                                           .first_index = (uint32_t)index_count,
                                           .base_vertex = (int32_t)vertex_count};
        vertex_count += mesh->vertex_count;
        index_count += mesh->index_count;
    }
    geometry.vertices = buffer_create(vertex_count * sizeof(Vertex), NULL, "vertices");
    geometry.indices = buffer_create(index_count * sizeof(uint32_t), NULL, "indices");
    for (uint32_t i = 0; i < scene->meshes->len; i++) {
        const Mesh *mesh = scene_mesh(scene, i);
        buffer_write(geometry.vertices, (size_t)geometry.meshes[i].base_vertex * sizeof(Vertex),
                     mesh->vertex_count * sizeof(Vertex), mesh->vertices);
        buffer_write(geometry.indices, geometry.meshes[i].first_index * sizeof(uint32_t),
                     mesh->index_count * sizeof(uint32_t), mesh->indices);
    }
    vertex_array_attach(geometry.array, STREAM_VERTICES, geometry.vertices, sizeof(Vertex));
    vertex_array_attach_indices(geometry.array, geometry.indices);
    return geometry;
}

void geometry_destroy(Geometry *geometry) {
    vertex_array_destroy(&geometry->array);
    buffer_destroy(&geometry->vertices);
    buffer_destroy(&geometry->indices);
    buffer_destroy(&geometry->streamed);
    g_clear_pointer(&geometry->meshes, g_free);
}

void geometry_use_instances(const Geometry *geometry, Buffer instances) {
    vertex_array_attach(geometry->array, STREAM_INSTANCES, instances, sizeof(Instance));
}

void geometry_stream_instances(Geometry *geometry, const Instance *instances, size_t count) {
    buffer_reserve(&geometry->streamed, count * sizeof(Instance), "streamed instances");
    buffer_write(geometry->streamed, 0, count * sizeof(Instance), instances);
    geometry_use_instances(geometry, geometry->streamed);
}

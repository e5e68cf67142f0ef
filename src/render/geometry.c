#include "render/geometry.h"

#include "render/blocks.h"

enum { STREAM_VERTICES, STREAM_INSTANCES };

#define PER_INSTANCE(location, components, member, type)                                           \
    { location, components, offsetof(Instance, member), STREAM_INSTANCES, type, true }

static VertexArray create_vertex_array(void) {
    static const Attribute attributes[] = {
        {ATTRIBUTE_POSITION, 3, .offset = offsetof(Vertex, position)},
        {ATTRIBUTE_UV, 3, .offset = offsetof(Vertex, uv)}, // and `face`, which follows it
        {ATTRIBUTE_NORMAL, 3, .offset = offsetof(Vertex, normal)},
        {ATTRIBUTE_TANGENT, 4, .offset = offsetof(Vertex, tangent)},
        {ATTRIBUTE_COLOR, 4, .offset = offsetof(Vertex, color)},
        PER_INSTANCE(ATTRIBUTE_ROW_X, 4, transform.rows[0], ATTRIBUTE_FLOAT),
        PER_INSTANCE(ATTRIBUTE_ROW_Y, 4, transform.rows[1], ATTRIBUTE_FLOAT),
        PER_INSTANCE(ATTRIBUTE_ROW_Z, 4, transform.rows[2], ATTRIBUTE_FLOAT),
        PER_INSTANCE(ATTRIBUTE_OBJECT, 1, object, ATTRIBUTE_UINT),
        // An attribute, since gl_DrawID is not in OpenGL 4.5 and several drivers get it wrong.
        PER_INSTANCE(ATTRIBUTE_MATERIAL, 1, material, ATTRIBUTE_UINT),
    };
    return vertex_array_create(attributes, G_N_ELEMENTS(attributes), "meshes");
}

// Where a mesh's parts lie in the buffers.
typedef struct Placed {
    bool has_vertices[2]; // by side
    uint32_t first_vertex[2];
    DrawCommand forms[2][2]; // by inside_out and both_sides; zeros until it is added
} Placed;

enum { FRONT, BACK };

// The back has vertices of its own, with the frame turned round as gl_FrontFacing would have it.
static void add_vertices(GArray *vertices, const Mesh *mesh, uint32_t side) {
    const uint32_t first = vertices->len;
    g_array_append_vals(vertices, mesh->vertices, mesh->vertex_count);
    for (uint32_t i = first; side == BACK && i < vertices->len; i++) {
        Vertex *vertex = &g_array_index(vertices, Vertex, i);
        glm_vec3_negate(vertex->normal);
        glm_vec3_negate(vertex->tangent);
        vertex->tangent[3] = -vertex->tangent[3];
    }
}

static void add_side(GArray *vertices, GArray *indices, const Mesh *mesh, Placed *placed,
                     uint32_t side, bool inside_out) {
    if (!placed->has_vertices[side]) {
        placed->has_vertices[side] = true;
        placed->first_vertex[side] = vertices->len;
        add_vertices(vertices, mesh, side);
    }
    const uint32_t first = indices->len;
    g_array_set_size(indices, first + mesh->index_count);
    const bool reversed = inside_out != (side == BACK);
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        const uint32_t from = reversed ? i - i % 3 + (3 - i % 3) % 3 : i;
        g_array_index(indices, uint32_t, first + i) =
            placed->first_vertex[side] + mesh->indices[from];
    }
}

Geometry geometry_create(const Scene *scene, const MeshForm *forms, uint32_t count,
                         DrawCommand *commands) {
    g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(Vertex));
    g_autoptr(GArray) indices = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autofree Placed *places = g_new0(Placed, scene->meshes->len);
    for (uint32_t i = 0; i < count; i++) {
        const MeshForm form = forms[i];
        const Mesh *mesh = scene_mesh(scene, form.mesh);
        Placed *placed = &places[form.mesh];
        DrawCommand *command = &placed->forms[form.inside_out][form.both_sides];
        if (command->index_count == 0) {
            command->first_index = indices->len;
            if (form.both_sides) {
                add_side(vertices, indices, mesh, placed, BACK, form.inside_out);
            }
            add_side(vertices, indices, mesh, placed, FRONT, form.inside_out);
            command->index_count = indices->len - command->first_index;
        }
        commands[i] = *command;
    }
    const Geometry geometry = {
        .vertices = buffer_create(vertices->len * sizeof(Vertex), vertices->data, "vertices"),
        .indices = buffer_create(indices->len * sizeof(uint32_t), indices->data, "indices"),
        .array = create_vertex_array()};
    vertex_array_attach(geometry.array, STREAM_VERTICES, geometry.vertices, sizeof(Vertex));
    vertex_array_attach_indices(geometry.array, geometry.indices);
    return geometry;
}

void geometry_destroy(Geometry *geometry) {
    vertex_array_destroy(&geometry->array);
    buffer_destroy(&geometry->vertices);
    buffer_destroy(&geometry->indices);
}

void geometry_use_instances(const Geometry *geometry, Buffer instances) {
    vertex_array_attach(geometry->array, STREAM_INSTANCES, instances, sizeof(Instance));
}

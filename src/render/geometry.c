#include "render/geometry.h"

#include "render/blocks.h"

// The vertex array's buffer binding points. Each optional stream has one of its own.
enum { BINDING_VERTICES, BINDING_INSTANCES, BINDING_FIRST_STREAM };

#define PER_VERTEX(where, count, member)                                                           \
    {                                                                                              \
        .location = (where), .components = (count), .offset = offsetof(Vertex, member),            \
        .binding = BINDING_VERTICES                                                                \
    }
#define PER_INSTANCE(where, count, member, kind)                                                   \
    {                                                                                              \
        .location = (where), .components = (count), .offset = offsetof(Instance, member),          \
        .binding = BINDING_INSTANCES, .type = (kind), .per_instance = true                         \
    }

static const Attribute ATTRIBUTES[] = {
    PER_VERTEX(ATTRIBUTE_POSITION, 3, position),
    PER_VERTEX(ATTRIBUTE_UV, 3, uv), // the third number is `face`
    PER_VERTEX(ATTRIBUTE_NORMAL, 3, normal),
    PER_VERTEX(ATTRIBUTE_TANGENT, 4, tangent),
    PER_INSTANCE(ATTRIBUTE_ROW_X, 4, transform.rows[0], ATTRIBUTE_FLOAT),
    PER_INSTANCE(ATTRIBUTE_ROW_Y, 4, transform.rows[1], ATTRIBUTE_FLOAT),
    PER_INSTANCE(ATTRIBUTE_ROW_Z, 4, transform.rows[2], ATTRIBUTE_FLOAT),
    PER_INSTANCE(ATTRIBUTE_OBJECT, 1, object, ATTRIBUTE_UINT),
    // An attribute, since gl_DrawID is not in OpenGL 4.5 and is faulty in several drivers.
    PER_INSTANCE(ATTRIBUTE_MATERIAL, 1, material, ATTRIBUTE_UINT),
};
_Static_assert(offsetof(Vertex, face) == offsetof(Vertex, uv) + sizeof(vec2),
               "ATTRIBUTE_UV spans both");

static const uint32_t STREAM_LOCATIONS[STREAM_COUNT] = {
    [STREAM_COLORS] = ATTRIBUTE_COLOR, [STREAM_SECOND_UVS] = ATTRIBUTE_SECOND_UV};

// The buffers' contents while they are gathered.
typedef struct Gathered {
    GArray *vertices, *indices;
    GArray
        *streams[STREAM_COUNT]; // an element for each vertex; NULL for a stream that is not wanted
} Gathered;

// Where a mesh's parts lie in the buffers.
typedef struct Placed {
    bool has_vertices[2]; // by side
    uint32_t first_vertex[2];
    DrawCommand forms[2][2]; // by inside_out and both_sides; zeros for a form not yet added
} Placed;

enum { FRONT, BACK };

// The back has vertices of its own, whose normals and tangents are turned round.
static void add_vertices(const Gathered *gathered, const Mesh *mesh, uint32_t side) {
    GArray *vertices = gathered->vertices;
    const uint32_t first = vertices->len;
    g_array_append_vals(vertices, mesh->vertices, mesh->vertex_count);
    for (MeshStream stream = 0; stream < STREAM_COUNT; stream++) {
        GArray *values = gathered->streams[stream];
        if (values) {
            g_array_set_size(values, vertices->len);
            mesh_copy_stream(mesh, stream,
                             &g_array_index(values, float, (size_t)first *stream_floats(stream)));
        }
    }
    for (uint32_t i = first; side == BACK && i < vertices->len; i++) {
        Vertex *vertex = &g_array_index(vertices, Vertex, i);
        glm_vec3_negate(vertex->normal);
        glm_vec3_negate(vertex->tangent);
        vertex->tangent[3] = -vertex->tangent[3];
    }
}

static void add_side(const Gathered *gathered, const Mesh *mesh, Placed *placed, uint32_t side,
                     bool inside_out) {
    if (!placed->has_vertices[side]) {
        placed->has_vertices[side] = true;
        placed->first_vertex[side] = gathered->vertices->len;
        add_vertices(gathered, mesh, side);
    }
    GArray *indices = gathered->indices;
    const uint32_t first = indices->len;
    g_array_set_size(indices, first + mesh->index_count);
    const bool reversed = inside_out != (side == BACK);
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        const uint32_t from = reversed ? i - i % 3 + (3 - i % 3) % 3 : i;
        g_array_index(indices, uint32_t, first + i) =
            placed->first_vertex[side] + mesh->indices[from];
    }
}

// Frees the array.
static Buffer upload(GArray *array, const char *label) {
    const Buffer buffer =
        buffer_create((size_t)array->len * g_array_get_element_size(array), array->data, label);
    g_array_unref(array);
    return buffer;
}

static Geometry upload_all(const Gathered *gathered) {
    Geometry geometry = {.vertices = upload(gathered->vertices, "vertices"),
                         .indices = upload(gathered->indices, "indices"),
                         .array =
                             vertex_array_create(ATTRIBUTES, G_N_ELEMENTS(ATTRIBUTES), "meshes")};
    vertex_array_attach(geometry.array, BINDING_VERTICES, geometry.vertices, sizeof(Vertex));
    vertex_array_attach_indices(geometry.array, geometry.indices);
    for (MeshStream stream = 0; stream < STREAM_COUNT; stream++) {
        if (gathered->streams[stream]) {
            const Attribute attribute = {.location = STREAM_LOCATIONS[stream],
                                         .components = stream_floats(stream),
                                         .binding = BINDING_FIRST_STREAM + stream};
            geometry.streams[stream] = upload(gathered->streams[stream], "optional stream");
            vertex_array_add(geometry.array, &attribute);
            vertex_array_attach(geometry.array, attribute.binding, geometry.streams[stream],
                                attribute.components * sizeof(float));
        }
    }
    return geometry;
}

Geometry geometry_create(const Scene *scene, const MeshForm *forms, uint32_t count,
                         const bool streams[STREAM_COUNT], DrawCommand *commands) {
    Gathered gathered = {.vertices = g_array_new(FALSE, FALSE, sizeof(Vertex)),
                         .indices = g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    for (MeshStream stream = 0; stream < STREAM_COUNT; stream++) {
        const guint bytes = stream_floats(stream) * (guint)sizeof(float);
        gathered.streams[stream] = streams[stream] ? g_array_new(FALSE, FALSE, bytes) : NULL;
    }
    g_autofree Placed *places = g_new0(Placed, scene->meshes->len);
    for (uint32_t i = 0; i < count; i++) {
        const MeshForm form = forms[i];
        const Mesh *mesh = scene_mesh(scene, form.mesh);
        Placed *placed = &places[form.mesh];
        DrawCommand *command = &placed->forms[form.inside_out][form.both_sides];
        if (command->index_count == 0) {
            command->first_index = gathered.indices->len;
            if (form.both_sides) {
                add_side(&gathered, mesh, placed, BACK, form.inside_out);
            }
            add_side(&gathered, mesh, placed, FRONT, form.inside_out);
            command->index_count = gathered.indices->len - command->first_index;
        }
        commands[i] = *command;
    }
    return upload_all(&gathered);
}

void geometry_destroy(Geometry *geometry) {
    vertex_array_destroy(&geometry->array);
    buffer_destroy(&geometry->vertices);
    buffer_destroy(&geometry->indices);
    for (MeshStream stream = 0; stream < STREAM_COUNT; stream++) {
        buffer_destroy(&geometry->streams[stream]);
    }
}

void geometry_use_instances(const Geometry *geometry, Buffer instances) {
    vertex_array_attach(geometry->array, BINDING_INSTANCES, instances, sizeof(Instance));
}

#include "render/geometry.h"

#include "os/memory.h"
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

// One side of a mesh. The back has vertices of its own, whose normals and tangents are turned
// round.
typedef struct VertexRun {
    const Mesh *mesh;
    bool is_back;
    size_t first;
} VertexRun;

typedef struct IndexRun {
    const uint32_t *indices;
    uint32_t count, first_vertex;
    bool is_reversed;
} IndexRun;

// What the buffers will hold. Each is then gathered, uploaded and freed before the next, since a
// model may be a large part of all memory.
typedef struct BufferPlan {
    GArray *vertex_runs, *index_runs;
    size_t vertex_count, index_count;
} BufferPlan;

// Where a mesh's parts lie in the buffers.
typedef struct Placed {
    bool has_vertices[2]; // by side
    uint32_t first_vertex[2];
    bool has_form[2][2]; // by inside_out and both_sides
    FormDraws forms[2][2];
} Placed;

enum { FRONT, BACK };

static void add_side(BufferPlan *plan, const Mesh *mesh, Placed *placed, uint32_t side,
                     Topology topology, bool inside_out) {
    if (!placed->has_vertices[side]) {
        placed->has_vertices[side] = true;
        placed->first_vertex[side] = (uint32_t)plan->vertex_count;
        const VertexRun run = {mesh, side == BACK, plan->vertex_count};
        g_array_append_val(plan->vertex_runs, run);
        plan->vertex_count += mesh->vertex_count;
    }
    const IndexRun run = {.indices = mesh->indices + mesh_first_index(mesh, topology),
                          .count = mesh->index_counts[topology],
                          .first_vertex = placed->first_vertex[side],
                          .is_reversed =
                              topology == TOPOLOGY_TRIANGLES && inside_out != (side == BACK)};
    g_array_append_vals(plan->index_runs, &run, run.count > 0);
    plan->index_count += run.count;
}

static FormDraws add_form(BufferPlan *plan, const Mesh *mesh, MeshForm form, Placed *placed) {
    FormDraws draws = {.vertex_count = mesh->vertex_count};
    for (Topology topology = 0; topology < TOPOLOGY_COUNT; topology++) {
        DrawCommand *command = &draws.of[topology];
        command->first_index = (uint32_t)plan->index_count;
        if (form.both_sides && topology == TOPOLOGY_TRIANGLES) {
            add_side(plan, mesh, placed, BACK, topology, form.inside_out);
        }
        add_side(plan, mesh, placed, FRONT, topology, form.inside_out);
        command->index_count = (uint32_t)plan->index_count - command->first_index;
    }
    draws.first_vertex = placed->first_vertex[FRONT];
    return draws;
}

static void *allocate(size_t size) {
    void *block = reallocate_large(NULL, size);
    return block ? block : g_malloc(size); // which ends the program as any lack of memory does
}

static Buffer upload_vertices(const BufferPlan *plan) {
    const VertexRun *runs = (const VertexRun *)plan->vertex_runs->data;
    const size_t size = plan->vertex_count * sizeof(Vertex);
    if (plan->vertex_runs->len == 1) {
        return buffer_create(size, runs->mesh->vertices, "vertices");
    }
    g_autofree Vertex *all = allocate(size);
    for (uint32_t i = 0; i < plan->vertex_runs->len; i++) {
        const Mesh *mesh = runs[i].mesh;
        Vertex *vertices =
            memcpy(all + runs[i].first, mesh->vertices, mesh->vertex_count * sizeof *all);
        for (uint32_t j = 0; runs[i].is_back && j < mesh->vertex_count; j++) {
            glm_vec3_negate(vertices[j].normal);
            glm_vec3_negate(vertices[j].tangent);
            vertices[j].tangent[3] = -vertices[j].tangent[3];
        }
    }
    return buffer_create(size, all, "vertices");
}

static Buffer upload_stream(const BufferPlan *plan, MeshStream stream) {
    const size_t size = plan->vertex_count * stream_floats(stream) * sizeof(float);
    g_autofree float *all = allocate(size);
    for (uint32_t i = 0; i < plan->vertex_runs->len; i++) {
        const VertexRun *run = &g_array_index(plan->vertex_runs, VertexRun, i);
        mesh_copy_stream(run->mesh, stream, all + run->first * stream_floats(stream));
    }
    return buffer_create(size, all, "optional stream");
}

static Buffer upload_indices(const BufferPlan *plan) {
    const IndexRun *runs = (const IndexRun *)plan->index_runs->data;
    const size_t size = plan->index_count * sizeof(uint32_t);
    if (plan->index_runs->len == 1 && !runs->is_reversed && runs->first_vertex == 0) {
        return buffer_create(size, runs->indices, "indices");
    }
    g_autofree uint32_t *all = allocate(size);
    uint32_t *next = all;
    for (uint32_t i = 0; i < plan->index_runs->len; i++) {
        const IndexRun run = runs[i];
        for (uint32_t j = 0; j < run.count; j++) {
            const uint32_t from = run.is_reversed ? j - j % 3 + (3 - j % 3) % 3 : j;
            *next++ = run.first_vertex + run.indices[from];
        }
    }
    return buffer_create(size, all, "indices");
}

static Geometry upload_all(const BufferPlan *plan, const bool streams[STREAM_COUNT]) {
    Geometry geometry = {.vertices = upload_vertices(plan),
                         .array =
                             vertex_array_create(ATTRIBUTES, G_N_ELEMENTS(ATTRIBUTES), "meshes")};
    geometry.indices = upload_indices(plan);
    vertex_array_attach(geometry.array, BINDING_VERTICES, geometry.vertices, sizeof(Vertex));
    vertex_array_attach_indices(geometry.array, geometry.indices);
    for (MeshStream stream = 0; stream < STREAM_COUNT; stream++) {
        if (streams[stream]) {
            const Attribute attribute = {.location = STREAM_LOCATIONS[stream],
                                         .components = stream_floats(stream),
                                         .binding = BINDING_FIRST_STREAM + stream};
            geometry.streams[stream] = upload_stream(plan, stream);
            vertex_array_add(geometry.array, &attribute);
            vertex_array_attach(geometry.array, attribute.binding, geometry.streams[stream],
                                attribute.components * sizeof(float));
        }
    }
    return geometry;
}

Geometry geometry_create(const Scene *scene, const MeshForm *forms, uint32_t count,
                         const bool streams[STREAM_COUNT], FormDraws *draws) {
    g_autoptr(GArray) vertex_runs = g_array_new(FALSE, FALSE, sizeof(VertexRun));
    g_autoptr(GArray) index_runs = g_array_new(FALSE, FALSE, sizeof(IndexRun));
    BufferPlan plan = {.vertex_runs = vertex_runs, .index_runs = index_runs};
    g_autofree Placed *places = g_new0(Placed, scene->meshes->len);
    for (uint32_t i = 0; i < count; i++) {
        const MeshForm form = forms[i];
        Placed *placed = &places[form.mesh];
        FormDraws *known = &placed->forms[form.inside_out][form.both_sides];
        if (!placed->has_form[form.inside_out][form.both_sides]) {
            placed->has_form[form.inside_out][form.both_sides] = true;
            *known = add_form(&plan, scene_mesh(scene, form.mesh), form, placed);
        }
        draws[i] = *known;
    }
    return upload_all(&plan, streams);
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

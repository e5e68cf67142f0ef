// After Morten Mikkelsen's "Simulation of Wrinkled Surfaces Revisited" (2008). Vertices that are
// equal count as one. The triangles round one form groups, which end where no edge joins them or
// where the UVs turn over. A group's tangent is the mean of its triangles', weighted by their
// angles at the vertex, with everything laid into the plane of the vertex's normal.
#include "model/tangents.h"

#include "base/limits.h"
#include "model/import.h"
#include "model/sound.h"
#include "os/memory.h"
#include "os/parallel.h"

#include <cglm/cglm.h>
#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

enum { GRAIN = 1 << 13, NO_WEDGE = -1 };

// A triangle's corner, by its place among the indices, and the welded vertex before it.
typedef struct Spoke {
    uint32_t before, corner;
} Spoke;

// One triangle at one vertex.
typedef struct Wedge {
    vec3 tangent; // as long as the angle
    float side;   // as Vertex's w; 0 if its UVs have no area, so that it goes with any group
    int32_t neighbors[2];
    int32_t group; // the group's first wedge
} Wedge;

// A corner whose vertex has been given another tangent.
typedef struct Split {
    uint32_t corner;
    float tangent[4];
} Split;

typedef struct Tangents {
    Mesh *mesh;
    vec2 *uvs;
    uint32_t *welded;
    uint32_t *starts; // of each welded vertex's spokes, and then their end
    Spoke *spokes;
    GArray **splits; // for each range of GRAIN welded vertices
} Tangents;

static uint32_t step(uint32_t corner, uint32_t by) {
    return corner - corner % 3 + (corner + by) % 3;
}

static bool make_room(Mesh *mesh, size_t more, Error *error) {
    const size_t count = mesh->vertex_count + more;
    if (!limits_check_budget(count * sizeof(Vertex), "the model with its tangents", error)) {
        return false;
    }
    Vertex *vertices = reallocate_large(mesh->vertices, count * sizeof(Vertex));
    bool has_room = vertices != NULL;
    mesh->vertices = vertices ? vertices : mesh->vertices;
    for (MeshStream stream = 0; has_room && stream < STREAM_COUNT; stream++) {
        if (mesh->streams[stream]) {
            float *values = reallocate_large(mesh->streams[stream],
                                             count * stream_floats(stream) * sizeof(float));
            has_room = values != NULL;
            mesh->streams[stream] = values ? values : mesh->streams[stream];
        }
    }
    return has_room || NO_MEMORY(error);
}

// Gives the corner a copy of its vertex, for which there is room.
static Vertex *split_corner(Mesh *mesh, uint32_t corner) {
    const size_t from = mesh->indices[corner], to = mesh->vertex_count++;
    for (MeshStream stream = 0; stream < STREAM_COUNT; stream++) {
        const size_t floats = stream_floats(stream);
        if (mesh->streams[stream]) {
            memcpy(mesh->streams[stream] + to * floats, mesh->streams[stream] + from * floats,
                   floats * sizeof(float));
        }
    }
    mesh->indices[corner] = (uint32_t)to;
    mesh->vertices[to] = mesh->vertices[from];
    return &mesh->vertices[to];
}

static bool make_flat_normals(Mesh *mesh, Error *error) {
    enum { HAS_OWN, LACKS, GIVEN };
    const uint32_t corners = mesh->index_counts[TOPOLOGY_TRIANGLES];
    g_autofree uint8_t *states = g_malloc(mesh->vertex_count);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        states[i] = glm_vec3_norm2(mesh->vertices[i].normal) == 0 ? LACKS : HAS_OWN;
    }
    if (!make_room(mesh, corners, error)) {
        return false;
    }
    for (uint32_t first = 0; first < corners; first += 3) {
        const uint32_t *triangle = mesh->indices + first;
        vec3 normal;
        mesh_face_normal(mesh, first, normal);
        make_unit(normal);
        for (uint32_t i = 0; i < 3; i++) {
            Vertex *vertex = &mesh->vertices[triangle[i]];
            uint8_t *state = &states[triangle[i]];
            if (*state == LACKS) {
                *state = GIVEN;
                glm_vec3_copy(normal, vertex->normal);
            } else if (*state == GIVEN && !glm_vec3_eqv(normal, vertex->normal)) {
                glm_vec3_copy(normal, split_corner(mesh, first + i)->normal);
            }
        }
    }
    return true;
}

// Returns how many different vertices there are.
static size_t weld(const Tangents *work, const Slot *slot) {
    const Mesh *mesh = work->mesh;
    const float *second = slot->second_uvs ? mesh->streams[STREAM_SECOND_UVS] : NULL;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        Vertex *vertex = &mesh->vertices[i];
        uv_transform(slot->transform, second ? second + 2 * i : vertex->uv, work->uvs[i]);
        // Bytes are compared, and adding 0 turns -0 into 0.
        glm_vec2_adds(work->uvs[i], 0, work->uvs[i]);
        glm_vec3_adds(vertex->position, 0, vertex->position);
        glm_vec3_adds(vertex->normal, 0, vertex->normal);
    }
    const struct meshopt_Stream streams[] = {
        {mesh->vertices->position, sizeof(vec3), sizeof(Vertex)},
        {mesh->vertices->normal, sizeof(vec3), sizeof(Vertex)},
        {work->uvs, sizeof(vec2), sizeof(vec2)}};
    return meshopt_generateVertexRemapMulti(work->welded, mesh->indices,
                                            mesh->index_counts[TOPOLOGY_TRIANGLES],
                                            mesh->vertex_count, streams, G_N_ELEMENTS(streams));
}

static uint32_t welded_at(const Tangents *work, uint32_t corner) {
    return work->welded[work->mesh->indices[corner]];
}

// `starts` is zeroed, with two more than there are welded vertices.
static void list_spokes(const Tangents *work, size_t welded_count) {
    const Mesh *mesh = work->mesh;
    const uint32_t corners = mesh->index_counts[TOPOLOGY_TRIANGLES];
    for (uint32_t i = 0; i < corners; i++) {
        work->starts[welded_at(work, i) + 2] += mesh->vertices[mesh->indices[i]].tangent[3] == 0;
    }
    for (size_t i = 0; i < welded_count; i++) {
        work->starts[i + 2] += work->starts[i + 1];
    }
    for (uint32_t i = 0; i < corners; i++) {
        if (mesh->vertices[mesh->indices[i]].tangent[3] == 0) {
            work->spokes[work->starts[welded_at(work, i) + 1]++] =
                (Spoke){welded_at(work, step(i, 2)), i};
        }
    }
}

static Wedge wedge_at(const Tangents *work, uint32_t corner) {
    const uint32_t *indices = work->mesh->indices;
    Vertex *vertex = &work->mesh->vertices[indices[corner]];
    vec3 edges[2];
    vec2 moves[2];
    for (uint32_t i = 0; i < 2; i++) {
        const uint32_t other = indices[step(corner, i + 1)];
        glm_vec3_sub(work->mesh->vertices[other].position, vertex->position, edges[i]);
        glm_vec2_sub(work->uvs[other], work->uvs[indices[corner]], moves[i]);
    }
    const float turn = glm_signf(glm_vec2_cross(moves[0], moves[1]));
    Wedge wedge = {.neighbors = {NO_WEDGE, NO_WEDGE}, .group = NO_WEDGE};
    glm_vec3_scale(edges[0], turn * moves[1][1], wedge.tangent);
    glm_vec3_muladds(edges[1], -turn * moves[0][1], wedge.tangent);
    const bool has_area = make_unit(edges[0]) && make_unit(edges[1]) &&
                          !glm_vec3_eqv(edges[0], edges[1]) && make_unit(wedge.tangent);
    wedge.side = has_area ? -turn : 0;
    lay_flat(wedge.tangent, vertex->normal);
    lay_flat(edges[0], vertex->normal);
    lay_flat(edges[1], vertex->normal);
    const float angle = acosf(glm_clamp(glm_vec3_dot(edges[0], edges[1]), -1, 1));
    glm_vec3_scale(wedge.tangent, has_area ? angle : 0, wedge.tangent);
    return wedge;
}

static int by_vertex_before(const void *a, const void *b) {
    const uint32_t first = ((const Spoke *)a)->before, second = ((const Spoke *)b)->before;
    return (first > second) - (first < second);
}

// Two triangles are neighbours if one leaves the vertex by the edge that the other comes in by.
static void join_wedges(const Tangents *work, Spoke *spokes, int32_t count, Wedge *wedges) {
    qsort(spokes, (size_t)count, sizeof *spokes, by_vertex_before);
    for (int32_t i = 0; i < count; i++) {
        wedges[i] = wedge_at(work, spokes[i].corner);
    }
    for (int32_t i = 0; i < count; i++) {
        const Spoke after = {.before = welded_at(work, step(spokes[i].corner, 1))};
        const Spoke *found = bsearch(&after, spokes, (size_t)count, sizeof after, by_vertex_before);
        if (found && wedges[found - spokes].neighbors[1] == NO_WEDGE) {
            wedges[i].neighbors[0] = (int32_t)(found - spokes);
            wedges[found - spokes].neighbors[1] = i;
        }
    }
}

// Leaves each group's sum in its first wedge. Returns one of those, for the wedges that have none.
static int32_t group_wedges(Wedge *wedges, int32_t count) {
    int32_t any = 0;
    for (int32_t first = 0; first < count; first++) {
        Wedge *head = &wedges[first];
        if (head->group != NO_WEDGE || head->side == 0) {
            continue;
        }
        any = head->group = first;
        for (size_t way = 0; way < 2; way++) {
            for (int32_t at = head->neighbors[way];
                 at != NO_WEDGE && wedges[at].group == NO_WEDGE && wedges[at].side != -head->side;
                 at = wedges[at].neighbors[way]) {
                wedges[at].group = first;
                glm_vec3_add(head->tangent, wedges[at].tangent, head->tangent);
            }
        }
    }
    return any;
}

static void give_tangent(const Mesh *mesh, uint32_t corner, Wedge *head, GArray *splits) {
    Vertex *vertex = &mesh->vertices[mesh->indices[corner]];
    Split split = {.corner = corner, .tangent[3] = head->side < 0 ? -1 : 1};
    glm_vec3_copy(head->tangent, split.tangent);
    if (!make_unit(split.tangent)) {
        glm_vec3_cross(fabsf(vertex->normal[1]) < 0.9F ? GLM_YUP : GLM_ZUP, vertex->normal,
                       split.tangent);
        make_unit(split.tangent);
    }
    if (vertex->tangent[3] == 0) {
        memcpy(vertex->tangent, split.tangent, sizeof split.tangent);
    } else if (!glm_vec3_eqv(vertex->tangent, split.tangent) ||
               vertex->tangent[3] != split.tangent[3]) {
        g_array_append_val(splits, split);
    }
}

static void make_at_vertices(void *context, size_t begin, size_t end) {
    const Tangents *work = context;
    GArray *splits = work->splits[begin / GRAIN] = g_array_new(FALSE, FALSE, sizeof(Split));
    g_autoptr(GArray) room = g_array_new(FALSE, FALSE, sizeof(Wedge));
    for (size_t welded = begin; welded < end; welded++) {
        Spoke *spokes = work->spokes + work->starts[welded];
        const uint32_t count = work->starts[welded + 1] - work->starts[welded];
        Wedge *wedges = (Wedge *)g_array_set_size(room, count)->data;
        join_wedges(work, spokes, (int32_t)count, wedges);
        const int32_t any = group_wedges(wedges, (int32_t)count);
        for (uint32_t i = 0; i < count; i++) {
            give_tangent(work->mesh, spokes[i].corner,
                         &wedges[wedges[i].group == NO_WEDGE ? any : wedges[i].group], splits);
        }
    }
}

static bool apply_splits(Mesh *mesh, GArray **lists, size_t list_count, Error *error) {
    size_t count = 0;
    for (size_t i = 0; i < list_count; i++) {
        count += lists[i]->len;
    }
    const bool has_room = make_room(mesh, count, error);
    for (size_t i = 0; i < list_count; i++) {
        for (uint32_t j = 0; has_room && j < lists[i]->len; j++) {
            const Split *split = &g_array_index(lists[i], Split, j);
            memcpy(split_corner(mesh, split->corner)->tangent, split->tangent,
                   sizeof split->tangent);
        }
        g_array_unref(lists[i]);
    }
    return has_room;
}

bool mesh_make_tangents(Mesh *mesh, const Slot *slot, Error *error) {
    const size_t corners = mesh->index_counts[TOPOLOGY_TRIANGLES];
    if (!mesh->lacks_tangents || corners == 0) {
        return true;
    }
    if (mesh->lacks_normals && !make_flat_normals(mesh, error)) {
        return false;
    }
    g_autofree vec2 *uvs = g_try_new(vec2, mesh->vertex_count);
    g_autofree uint32_t *welded = g_try_new(uint32_t, mesh->vertex_count);
    g_autofree uint32_t *starts = g_try_new0(uint32_t, mesh->vertex_count + 2);
    g_autofree Spoke *spokes = reallocate_large(NULL, corners * sizeof *spokes);
    g_autofree GArray **splits = g_new(GArray *, mesh->vertex_count / GRAIN + 1);
    if (!uvs || !welded || !starts || !spokes) {
        return NO_MEMORY(error);
    }
    Tangents work = {mesh, uvs, welded, starts, spokes, splits};
    const size_t welded_count = weld(&work, slot);
    list_spokes(&work, welded_count);
    parallel_for(welded_count, GRAIN, make_at_vertices, &work);
    mesh->lacks_tangents = false;
    return apply_splits(mesh, splits, (welded_count + GRAIN - 1) / GRAIN, error);
}

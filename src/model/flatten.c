#include "model/flatten.h"

#include "base/limits.h"
#include "model/pose.h"
#include "model/sound.h"
#include "os/parallel.h"

#include <stdatomic.h>

enum { VERTEX_GRAIN = 64 * POSE_AT_ONCE, INDICES_AT_ONCE = 3072, ELEMENT_GRAIN = 1 << 16 };

// One primitive of one placement, and where its copies go in its part.
typedef struct Piece {
    const Placement *placement;
    const Primitive *primitive;
    const ModelPart *part;
    uint32_t element_count; // triangles, lines or points in one copy
    // Primitives often share their columns, so each takes only the vertices that it spans.
    uint32_t lowest, highest;
    uint32_t first_vertex, first_index; // the second counts from the start of its topology
    _Atomic uint32_t faults;
} Piece;

static Topology topology_of(const Primitive *primitive) {
    return primitive->mode >= MODE_TRIANGLES ? TOPOLOGY_TRIANGLES
           : primitive->mode >= MODE_LINES   ? TOPOLOGY_LINES
                                             : TOPOLOGY_POINTS;
}

static uint32_t corner_count(const Primitive *primitive) {
    return primitive->indices.data ? primitive->indices.count
                                   : primitive->vertices.of[SEMANTIC_POSITION].count;
}

static bool is_list(PrimitiveMode mode) {
    return mode == MODE_POINTS || mode == MODE_LINES || mode == MODE_TRIANGLES;
}

static uint32_t element_count(const Primitive *primitive) {
    const uint32_t corners = corner_count(primitive);
    const uint32_t each = topology_corners(topology_of(primitive));
    if (is_list(primitive->mode) || corners < each) {
        return corners / each;
    }
    return primitive->mode == MODE_LINE_LOOP ? corners : corners - each + 1;
}

// Which of the primitive's indices is that corner of a strip's, loop's or fan's element. Section
// 3.7.2.1 of the glTF specification.
static size_t corner_place(const Primitive *primitive, size_t element, size_t corner) {
    if (primitive->mode == MODE_TRIANGLE_FAN) {
        return corner == 2 ? 0 : element + corner + 1;
    }
    if (primitive->mode == MODE_TRIANGLE_STRIP && element % 2 == 1) {
        return element + (3 - corner) % 3;
    }
    return (element + corner) % corner_count(primitive);
}

static void read_indices(const Primitive *primitive, size_t first, size_t count,
                         uint32_t *indices) {
    if (primitive->indices.data) {
        column_read_indices(&primitive->indices, first, count, indices);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        indices[i] = (uint32_t)(first + i);
    }
}

static uint32_t vertex_count(const Piece *piece) {
    return piece->highest - piece->lowest + 1;
}

static void find_spans(void *pieces, size_t begin, size_t end) {
    for (Piece *piece = (Piece *)pieces + begin; piece < (Piece *)pieces + end; piece++) {
        const size_t corners = corner_count(piece->primitive);
        uint32_t lowest = UINT32_MAX, highest = 0;
        for (size_t first = 0; first < corners; first += INDICES_AT_ONCE) {
            uint32_t indices[INDICES_AT_ONCE];
            const size_t count = MIN(corners - first, (size_t)INDICES_AT_ONCE);
            read_indices(piece->primitive, first, count, indices);
#pragma omp simd reduction(min : lowest) reduction(max : highest)
            for (size_t i = 0; i < count; i++) {
                lowest = MIN(lowest, indices[i]);
                highest = MAX(highest, indices[i]);
            }
        }
        piece->lowest = lowest;
        piece->highest = highest;
    }
}

// The range is in the vertices of all copies.
static void write_vertices(void *context, size_t begin, size_t end) {
    Piece *piece = context;
    const uint32_t each = vertex_count(piece);
    uint32_t faults = 0;
    for (uint32_t at = (uint32_t)begin, count = 0; at < end; at += count) {
        count = MIN(MIN((uint32_t)end - at, each - at % each), (uint32_t)POSE_AT_ONCE);
        const Pose pose = {piece->placement, piece->primitive, at / each};
        faults |= pose_vertices(pose, piece->lowest + at % each, count, piece->part,
                                piece->first_vertex + at);
    }
    atomic_fetch_or(&piece->faults, faults);
}

static void write_copy(const Piece *piece, uint32_t copy, size_t first, size_t count) {
    const Primitive *primitive = piece->primitive;
    const Mesh *mesh = &piece->part->mesh;
    const size_t each = topology_corners(topology_of(primitive));
    uint32_t *indices = mesh->indices + mesh_first_index(mesh, topology_of(primitive)) +
                        piece->first_index + ((size_t)copy * piece->element_count + first) * each;
    if (is_list(primitive->mode)) {
        read_indices(primitive, first * each, count * each, indices);
    }
    for (size_t i = 0; !is_list(primitive->mode) && i < count * each; i++) {
        read_indices(primitive, corner_place(primitive, first + i / each, i % each), 1,
                     &indices[i]);
    }
    const uint32_t shift = piece->first_vertex + copy * vertex_count(piece) - piece->lowest;
    for (size_t i = 0; shift != 0 && i < count * each; i++) {
        indices[i] += shift;
    }
    if (each == 3 && pose_mirrors((Pose){piece->placement, primitive, copy}, piece->lowest)) {
        for (uint32_t *triangle = indices; triangle < indices + 3 * count; triangle += 3) {
            const uint32_t last = triangle[2];
            triangle[2] = triangle[0];
            triangle[0] = last;
        }
    }
}

// The range is in the elements of all copies.
static void write_indices(void *context, size_t begin, size_t end) {
    const Piece *piece = context;
    const size_t each = piece->element_count;
    for (size_t at = begin, count = 0; at < end; at += count) {
        count = MIN(end - at, each - at % each);
        write_copy(piece, (uint32_t)(at / each), at % each, count);
    }
}

static void write_pieces(void *pieces, size_t begin, size_t end) {
    for (Piece *piece = (Piece *)pieces + begin; piece < (Piece *)pieces + end; piece++) {
        const size_t copies = piece->placement->copies;
        parallel_for(copies * vertex_count(piece), VERTEX_GRAIN, write_vertices, piece);
        parallel_for(copies * piece->element_count, ELEMENT_GRAIN, write_indices, piece);
    }
}

// Adds to one of a mesh's counts, and gives what that was.
static bool take(uint32_t *count, uint64_t each, uint32_t copies, uint32_t *first, Error *error) {
    *first = *count;
    if (each > LIMIT_MESH_SIZE || *count + each * copies > LIMIT_MESH_SIZE) {
        return FAIL(error, "one material has over %d vertices or indices, which is the limit",
                    LIMIT_MESH_SIZE);
    }
    *count += (uint32_t)(each * copies);
    return true;
}

static bool add_piece(Import *import, Piece *piece, uint64_t *index_bytes, Error *error) {
    const Primitive *primitive = piece->primitive;
    const Topology topology = topology_of(primitive);
    ModelPart *part = model_part(import->model, primitive->part);
    piece->part = part;
    const Column *columns = primitive->vertices.of;
    part->has_uvs |= columns[SEMANTIC_UV].data != NULL;
    part->material.vertex_colors |= columns[SEMANTIC_COLOR].data != NULL;
    const uint64_t indices = (uint64_t)piece->element_count * topology_corners(topology);
    *index_bytes += indices * piece->placement->copies * sizeof(uint32_t);
    return take(&part->mesh.index_counts[topology], indices, piece->placement->copies,
                &piece->first_index, error);
}

static Piece *list_pieces(Import *import, const GArray *placements, size_t *count, Error *error) {
    const Placement *all = (const Placement *)placements->data;
    uint64_t most = 0;
    for (uint32_t i = 0; i < placements->len; i++) {
        most += all[i].primitive_count;
    }
    if (most > LIMIT_MODEL_PIECES) {
        error_set(error, "its primitives are over the limit of %d", LIMIT_MODEL_PIECES);
        return NULL;
    }
    Piece *pieces = import_allocate(import, most, sizeof(Piece), error);
    uint64_t index_bytes = 0;
    for (uint32_t i = 0; pieces && i < placements->len; i++) {
        for (uint32_t j = 0; all[i].copies > 0 && j < all[i].primitive_count; j++) {
            const Primitive *primitive = &all[i].primitives[j];
            Piece *piece = &pieces[*count];
            piece->placement = &all[i];
            piece->primitive = primitive;
            piece->element_count = element_count(primitive);
            if (piece->element_count > 0 && !add_piece(import, piece, &index_bytes, error)) {
                return NULL;
            }
            *count += piece->element_count > 0;
        }
    }
    return pieces && import_charge(import, index_bytes, error) ? pieces : NULL;
}

static bool make_room(Import *import, Piece *pieces, size_t count, Error *error) {
    const Model *model = import->model;
    for (Piece *piece = pieces; piece < pieces + count; piece++) {
        const Primitive *primitive = piece->primitive;
        const uint32_t present = primitive->vertices.of[SEMANTIC_POSITION].count;
        if (piece->highest >= present) {
            return FAIL(error, "the mesh \"%s\" has the index %u, and only %u vertices",
                        primitive->name, piece->highest, present);
        }
        if (!take(&model_part(model, primitive->part)->mesh.vertex_count, vertex_count(piece),
                  piece->placement->copies, &piece->first_vertex, error)) {
            return false;
        }
    }
    bool has_room = true;
    // All are charged, so that the error tells how much the whole model needs.
    for (uint32_t i = 0; i < model->parts->len; i++) {
        has_room &= import_charge_mesh(import, model_part(model, i), error);
    }
    for (uint32_t i = 0; has_room && i < model->parts->len; i++) {
        has_room = import_allocate_mesh(model_part(model, i), error);
    }
    return has_room;
}

static bool report_faults(Import *import, const Piece *piece, Error *error) {
    const char *name = piece->primitive->name;
    if (piece->faults & POSE_BAD_UV) {
        import_leave_out(import, "UVs that are not numbers");
    }
    if (piece->faults & POSE_BAD_JOINT) {
        return FAIL(error, "a vertex of \"%s\" follows a joint that its skin lacks", name);
    }
    return !(piece->faults & POSE_BAD_POSITION) ||
           FAIL(error, "a vertex of \"%s\" has a coordinate that is not a number within %g", name,
                COORDINATE_MOST);
}

bool flatten(Import *import, const GArray *placements, Error *error) {
    size_t count = 0;
    Piece *pieces = list_pieces(import, placements, &count, error);
    if (!pieces) {
        return false;
    }
    const size_t grain = count / 256 + 1;
    parallel_for(count, grain, find_spans, pieces);
    if (!make_room(import, pieces, count, error)) {
        return false;
    }
    parallel_for(count, grain, write_pieces, pieces);
    bool is_sound = true;
    for (size_t i = 0; is_sound && i < count; i++) {
        is_sound = report_faults(import, &pieces[i], error);
    }
    return is_sound;
}

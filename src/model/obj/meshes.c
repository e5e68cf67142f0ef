#include "model/obj/meshes.h"

#include "base/limits.h"
#include "image/srgb.h"
#include "mip/texel.h"
#include "model/obj/polygon.h"
#include "model/sound.h"
#include "os/parallel.h"

#include <cglm/cglm.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { GRAIN = 1 << 14 };

typedef struct Filling {
    const Gathered *gathered;
    const ObjGroup *group;
    ModelPart *part;
    float color_scale;
    _Atomic uint32_t bad_position; // the index of one, or 0
    _Atomic bool has_uvs, has_bad_uvs, is_tangled;
} Filling;

// NULL where the key or the file has none.
static float *value_of(const Gathered *gathered, ObjAttribute attribute, uint32_t index) {
    float *values = gathered->values[attribute].items;
    return values && index > 0 && index < KEY_SMOOTH
               ? values + (index - 1) * attribute_floats(attribute)
               : NULL;
}

static void write_color(const Filling *filling, uint32_t position, float rgba[4]) {
    const float *own = value_of(filling->gathered, OBJ_COLOR, position);
    for (size_t i = 0; i < 4; i++) {
        rgba[i] = i == 3 || own[i] == NO_COLOR
                      ? 1
                      : srgb_to_linear(clamp_unit(own[i] * filling->color_scale));
    }
}

static void write_vertices(void *context, size_t begin, size_t end) {
    Filling *filling = context;
    const Mesh *mesh = &filling->part->mesh;
    const UvPlan *plan = &filling->part->uvs;
    bool has_uvs = false;
    for (size_t i = begin; i < end; i++) {
        const uint32_t *key = ((const VertexKey *)filling->group->keys.items)[i].of;
        float *uv = value_of(filling->gathered, OBJ_UV, key[OBJ_UV]);
        float *normal = value_of(filling->gathered, OBJ_NORMAL, key[OBJ_NORMAL]);
        Vertex *vertex = &mesh->vertices[i];
        *vertex = (Vertex){0};
        glm_vec3_copy(value_of(filling->gathered, OBJ_POSITION, key[OBJ_POSITION]),
                      vertex->position);
        if (!position_is_sound(vertex->position)) {
            filling->bad_position = key[OBJ_POSITION];
        }
        has_uvs |= uv != NULL;
        uv_transform(plan->first_transform, uv ? uv : vertex->uv, vertex->uv);
        if (!uv_settle(vertex->uv)) {
            filling->has_bad_uvs = true;
        }
        if (normal) {
            glm_vec3_copy(normal, vertex->normal);
            make_unit(vertex->normal);
        }
        if (mesh->streams[STREAM_COLORS]) {
            write_color(filling, key[OBJ_POSITION], mesh->streams[STREAM_COLORS] + 4 * i);
        }
    }
    if (has_uvs) {
        filling->has_uvs = true;
    }
}

static void mend_fans(void *context, size_t begin, size_t end) {
    Filling *filling = context;
    const Mesh *mesh = &filling->part->mesh;
    const Fan *fans = filling->group->fans.items;
    for (size_t i = begin; i < end && !filling->is_tangled; i++) {
        if (!polygon_mend_fan(mesh->vertices, mesh->indices + fans[i].first_index,
                              fans[i].corner_count)) {
            filling->is_tangled = true;
        }
    }
}

static bool fill_part(const Gathered *gathered, ObjGroup *group, float color_scale, Error *error) {
    ModelPart *part = model_part(gathered->import->model, group->part);
    Mesh *mesh = &part->mesh;
    Pile *indices = group->indices;
    mesh->vertex_count = (uint32_t)group->keys.count;
    mesh->index_counts[TOPOLOGY_LINES] = (uint32_t)indices[TOPOLOGY_LINES].count;
    mesh->index_counts[TOPOLOGY_POINTS] = (uint32_t)indices[TOPOLOGY_POINTS].count;
    mesh->index_counts[TOPOLOGY_TRIANGLES] =
        (uint32_t)indices->count - mesh_first_index(mesh, TOPOLOGY_COUNT);
    mesh->indices = g_realloc(g_steal_pointer(&indices->items), indices->count * sizeof(uint32_t));
    part->material.vertex_colors = gathered->values[OBJ_COLOR].count > 0;
    if (!import_charge_mesh(gathered->import, part, error) || !import_allocate_mesh(part, error)) {
        return false;
    }
    Filling filling = {
        .gathered = gathered, .group = group, .part = part, .color_scale = color_scale};
    parallel_for(mesh->vertex_count, GRAIN, write_vertices, &filling);
    part->has_uvs = filling.has_uvs;
    if (filling.has_bad_uvs) {
        import_leave_out(gathered->import, "UVs that are not numbers");
    }
    if (filling.bad_position) {
        return FAIL(error, "position %u has a coordinate that is not a number within %g",
                    (uint32_t)filling.bad_position, COORDINATE_MOST);
    }
    parallel_for(group->fans.count, GRAIN, mend_fans, &filling);
    return !filling.is_tangled ||
           FAIL(error,
                "a face that is not convex has over %d corners, or is too tangled; export the "
                "model as triangles",
                LIMIT_CONCAVE_CORNERS);
}

// Scanners write bytes, and most others numbers up to 1.
static float find_color_scale(const Pile *colors) {
    for (size_t i = 0; i < colors->count; i++) {
        if (((const float *)colors->items)[i] >= 2) {
            return 1.0F / UINT8_MAX;
        }
    }
    return 1;
}

// Each triangle counts by its angle at the vertex, so how a face was cut does not matter.
static void add_face_normals(const ObjGroup *group, const Mesh *mesh) {
    const VertexKey *keys = group->keys.items;
    for (size_t first = 0; first < mesh->index_counts[TOPOLOGY_TRIANGLES]; first += 3) {
        const uint32_t *triangle = mesh->indices + first;
        for (size_t i = 0; i < 3; i++) {
            if (keys[triangle[i]].of[OBJ_NORMAL] < KEY_SMOOTH) {
                continue;
            }
            Vertex *vertex = &mesh->vertices[triangle[i]];
            vec3 next, last, normal;
            glm_vec3_sub(mesh->vertices[triangle[(i + 1) % 3]].position, vertex->position, next);
            glm_vec3_sub(mesh->vertices[triangle[(i + 2) % 3]].position, vertex->position, last);
            make_unit(next);
            make_unit(last);
            glm_vec3_cross(next, last, normal);
            const float angle = atan2f(glm_vec3_norm(normal), glm_vec3_dot(next, last));
            make_unit(normal);
            glm_vec3_muladds(normal, angle, vertex->normal);
        }
    }
}

typedef struct Sharer {
    uint32_t smoothing;
    Vertex *vertex;
} Sharer;

static int by_smoothing(const void *a, const void *b) {
    const uint32_t first = ((const Sharer *)a)->smoothing, second = ((const Sharer *)b)->smoothing;
    return (first > second) - (first < second);
}

// A position's vertices in one smoothing group get one normal, across seams of UVs and materials.
static void share_normals(void *context, size_t begin, size_t end) {
    const Gathered *gathered = context;
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(Sharer));
    for (size_t position = begin; position < end; position++) {
        g_array_set_size(list, 0);
        for (KeyLink link = ((const KeyLink *)gathered->newest.items)[position]; link.number > 0;
             link = gathered_key(gathered, link)->older) {
            const ModelPart *part =
                model_part(gathered->import->model, gathered_group(gathered, link.group)->part);
            const Sharer sharer = {gathered_key(gathered, link)->of[OBJ_NORMAL],
                                   &part->mesh.vertices[link.number - 1]};
            g_array_append_vals(list, &sharer, sharer.smoothing >= KEY_SMOOTH);
        }
        g_array_sort(list, by_smoothing);
        const Sharer *sharers = (const Sharer *)list->data;
        for (uint32_t first = 0, next = 0; first < list->len;) {
            vec3 sum = {0, 0, 0};
            for (; next < list->len && sharers[next].smoothing == sharers[first].smoothing;
                 next++) {
                glm_vec3_add(sum, sharers[next].vertex->normal, sum);
            }
            make_unit(sum);
            for (; first < next; first++) {
                glm_vec3_copy(sum, sharers[first].vertex->normal);
            }
        }
    }
}

bool obj_make_meshes(Gathered *gathered, Error *error) {
    const float color_scale = find_color_scale(&gathered->values[OBJ_COLOR]);
    for (uint32_t i = 0; i < gathered->groups->len; i++) {
        ObjGroup *group = gathered_group(gathered, i);
        if (group->keys.count == 0) {
            continue;
        }
        if (!fill_part(gathered, group, color_scale, error)) {
            return false;
        }
        if (gathered->has_smoothing) {
            add_face_normals(group, &model_part(gathered->import->model, group->part)->mesh);
        }
    }
    if (gathered->has_smoothing) {
        parallel_for(gathered->newest.count, GRAIN, share_normals, gathered);
    }
    return true;
}

#include "render/triangle_sort.h"

#include "os/parallel.h"

enum {
    MOST_TRIANGLES = 1 << 21,
    OBJECT_COST = 2048, // its own buffer and draw call, in triangles
    GRAIN = 1 << 16,
};

typedef struct Triangle {
    vec3 middle; // of its longest edge, which the two halves of a card have in common
    uint32_t corners[3];
} Triangle;

// One object's indices. They hold for as long as it is seen from the same direction.
typedef struct SortedObject {
    uint32_t object;
    vec3 forward; // in the mesh's coordinates
    Buffer indices;
} SortedObject;

struct TriangleSorter {
    GPtrArray *triangles; // for each mesh: NULL, or all its Triangles
    GArray *last, *next;  // of SortedObject: from the last draw, and from the one under way
    // Room to sort the largest mesh in, so that a frame allocates nothing.
    DrawKey *keys;
    void *spare; // keys, and then the indices
};

static uint32_t triangle_count(const Batch *batch) {
    return batch->draws.of[TOPOLOGY_TRIANGLES].index_count / (batch->form.both_sides ? 6 : 3);
}

static Triangle *list_triangles(const Mesh *mesh) {
    const size_t count = mesh->index_counts[TOPOLOGY_TRIANGLES] / 3;
    Triangle *triangles = g_new(Triangle, count);
    for (size_t i = 0; i < count; i++) {
        const uint32_t *corners =
            memcpy(triangles[i].corners, mesh->indices + 3 * i, sizeof(uint32_t[3]));
        float longest = -1;
        for (size_t edge = 0; edge < 3; edge++) {
            float *from = mesh->vertices[corners[edge]].position;
            float *to = mesh->vertices[corners[(edge + 1) % 3]].position;
            if (glm_vec3_distance2(from, to) > longest) {
                longest = glm_vec3_distance2(from, to);
                glm_vec3_center(from, to, triangles[i].middle);
            }
        }
    }
    return triangles;
}

static void clear_sorted(void *sorted) {
    buffer_destroy(&((SortedObject *)sorted)->indices);
}

static GArray *sorted_list_create(void) {
    GArray *list = g_array_new(FALSE, FALSE, sizeof(SortedObject));
    g_array_set_clear_func(list, clear_sorted);
    return list;
}

TriangleSorter *triangle_sorter_create(const Batches *batches) {
    g_autoptr(GPtrArray) triangles = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(triangles, (int)batches->scene->meshes->len);
    uint32_t most = 0;
    for (uint32_t i = 0; i < batches->list->len; i++) {
        const Batch *batch = batch_at(batches, i);
        const uint32_t mesh = batch->form.mesh;
        if (batch->sorts_triangles && !triangles->pdata[mesh]) {
            triangles->pdata[mesh] = list_triangles(scene_mesh(batches->scene, mesh));
            most = MAX(most, triangle_count(batch));
        }
    }
    if (most == 0) {
        return NULL;
    }
    TriangleSorter *sorter = g_new(TriangleSorter, 1);
    *sorter = (TriangleSorter){.triangles = g_steal_pointer(&triangles),
                               .last = sorted_list_create(),
                               .next = sorted_list_create(),
                               .keys = g_new(DrawKey, most),
                               .spare = g_malloc_n(most, sizeof(uint32_t[3]))};
    return sorter;
}

void triangle_sorter_destroy(TriangleSorter *sorter) {
    if (sorter) {
        g_ptr_array_unref(sorter->triangles);
        g_array_unref(sorter->last);
        g_array_unref(sorter->next);
        g_free(sorter->keys);
        g_free(sorter->spare);
        g_free(sorter);
    }
}

typedef struct TriangleOrder {
    Triangle *triangles;
    const Batch *batch;
    const float *forward;
    DrawKey *keys;
    uint32_t *indices;
} TriangleOrder;

static void find_depths(void *context, size_t begin, size_t end) {
    const TriangleOrder *order = context;
    for (size_t i = begin; i < end; i++) {
        const float depth = glm_vec3_dot(order->triangles[i].middle, (float *)order->forward);
        order->keys[i] = (DrawKey){.order = sortable_bits(0 - depth), .item = (uint32_t)i};
    }
}

static void write_indices(void *context, size_t begin, size_t end) {
    const TriangleOrder *order = context;
    const size_t second = order->batch->form.inside_out ? 2 : 1;
    for (size_t i = begin; i < end; i++) {
        const uint32_t *corners = order->triangles[order->keys[i].item].corners;
        order->indices[3 * i] = corners[0];
        order->indices[3 * i + 1] = corners[second];
        order->indices[3 * i + 2] = corners[3 - second];
    }
}

// A new buffer each time, since some drivers misread indices from a mapped one.
static Buffer sort_triangles(const TriangleSorter *sorter, const Batch *batch, const vec3 forward) {
    const size_t count = triangle_count(batch);
    TriangleOrder order = {sorter->triangles->pdata[batch->form.mesh], batch, forward, sorter->keys,
                           sorter->spare};
    parallel_for(count, GRAIN, find_depths, &order);
    draw_keys_sort(sorter->keys, sorter->spare, (uint32_t)count);
    parallel_for(count, GRAIN, write_indices, &order);
    return buffer_create(count * sizeof(uint32_t[3]), sorter->spare, "sorted triangles");
}

// Takes the indices over from the last draw, if they still hold.
static SortedObject sort_object(const TriangleSorter *sorter, const Batch *batch,
                                const Viewpoint *viewpoint, const Instance *instance) {
    SortedObject sorted = {.object = instance->object};
    for (size_t row = 0; row < 3; row++) {
        glm_vec3_muladds((float *)instance->transform.rows[row], viewpoint->view_projection[row][3],
                         sorted.forward);
    }
    for (uint32_t i = 0; i < sorter->last->len; i++) {
        SortedObject *last = &g_array_index(sorter->last, SortedObject, i);
        if (last->object == sorted.object && glm_vec3_eqv(last->forward, sorted.forward)) {
            sorted.indices = last->indices;
            last->indices = (Buffer){0};
            return sorted;
        }
    }
    sorted.indices = sort_triangles(sorter, batch, sorted.forward);
    return sorted;
}

static bool draw_object(const TriangleSorter *sorter, Batches *batches, const Viewpoint *viewpoint,
                        uint32_t object, Error *error) {
    const Batch *batch = batch_of_object(batches, object);
    const Instance instance = batches_instance(batches, object, viewpoint->frame->time);
    Pipeline pipeline = batch_pipeline(batch, viewpoint, PASS_BLENDED);
    pipeline.cull = batch->surface->finish.material->cull; // both sides at once, in their one order
    const SortedObject sorted = sort_object(sorter, batch, viewpoint, &instance);
    g_array_append_val(sorter->next, sorted);
    return batches_draw_triangles(batches, viewpoint, pipeline, &instance, sorted.indices,
                                  triangle_count(batch), error);
}

bool triangle_sorter_draw(TriangleSorter *sorter, Batches *batches, const Viewpoint *viewpoint,
                          const DrawKey *keys, uint32_t count, Error *error) {
    uint32_t first_near = count;
    for (uint64_t cost = 0; first_near > 0 && cost < MOST_TRIANGLES;) {
        const Batch *batch = batch_of_object(batches, keys[--first_near].item);
        cost += batch->sorts_triangles ? triangle_count(batch) + OBJECT_COST : 0;
    }
    bool drawn = true;
    uint32_t waiting = 0; // the first that is not drawn yet
    for (uint32_t at = first_near; drawn && at < count; at++) {
        if (batch_of_object(batches, keys[at].item)->sorts_triangles) {
            drawn = batches_draw(batches, viewpoint, PASS_BLENDED, NULL, keys + waiting,
                                 at - waiting, error) &&
                    draw_object(sorter, batches, viewpoint, keys[at].item, error);
            waiting = at + 1;
        }
    }
    GArray *emptied = g_array_set_size(sorter->last, 0);
    sorter->last = sorter->next;
    sorter->next = emptied;
    return drawn && batches_draw(batches, viewpoint, PASS_BLENDED, NULL, keys + waiting,
                                 count - waiting, error);
}

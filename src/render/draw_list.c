#include "render/draw_list.h"

DrawList draw_list_create(const Batches *batches, Pass pass, bool cull) {
    DrawList list = {.pass = pass, .cull = cull};
    list.objects = batches_objects_in_pass(batches, pass, &list.object_count);
    list.keys = g_new(DrawKey, list.object_count);
    list.spare_keys = g_new(DrawKey, list.object_count);
    list.sorter = pass == PASS_BLENDED ? triangle_sorter_create(batches) : NULL;
    return list;
}

void draw_list_destroy(DrawList *list) {
    g_free(list->objects);
    g_free(list->keys);
    g_free(list->spare_keys);
    triangle_sorter_destroy(list->sorter);
    *list = (DrawList){0};
}

// A model's mesh may lie far from its object's position, so the middle of the mesh is what counts.
static float depth_of(const Object *object, const Mesh *mesh, const Viewpoint *viewpoint,
                      vec3 position) {
    if (!mesh->from_model) {
        return viewpoint_clip(viewpoint, position, 3);
    }
    const Transform transform = object_transform(object, viewpoint->frame->time);
    vec3 middle;
    vec3 reach;
    vec3 placed;
    mesh_box(mesh, middle, reach);
    for (size_t i = 0; i < 3; i++) {
        placed[i] = plane_distance(transform.rows[i], middle);
    }
    return viewpoint_clip(viewpoint, placed, 3);
}

void draw_list_collect(DrawList *list, const Batches *batches, const Viewpoint *viewpoint) {
    const double time = viewpoint->frame->time;
    list->count = 0;
    for (uint32_t i = 0; i < list->object_count; i++) {
        const uint32_t index = list->objects[i];
        const Object *object = scene_object(batches->scene, index);
        const Mesh *mesh = scene_mesh(batches->scene, object->mesh);
        vec3 position;
        object_position(object, time, position);
        if (list->cull &&
            !viewpoint_sees_sphere(viewpoint, position, object_radius(object, mesh))) {
            continue;
        }
        uint32_t order = list->pass == PASS_STENCIL_WRITE ? 0 : batches->of_object[index];
        if (list->pass == PASS_BLENDED || list->pass == PASS_MIRRORS) {
            const float depth = depth_of(object, mesh, viewpoint, position);
            order = sortable_bits(list->pass == PASS_BLENDED ? -depth : depth);
        }
        list->keys[list->count++] = (DrawKey){.order = order, .item = index};
    }
    draw_keys_sort(list->keys, list->spare_keys, list->count);
}

bool draw_list_draw(const DrawList *list, Batches *batches, const Viewpoint *viewpoint,
                    Error *error) {
    // The other views show translucent things as solid.
    if (list->sorter && viewpoint->effect == VIEW_COLOR) {
        return triangle_sorter_draw(list->sorter, batches, viewpoint, list->keys, list->count,
                                    error);
    }
    return batches_draw(batches, viewpoint, list->pass, NULL, list->keys, list->count, error);
}

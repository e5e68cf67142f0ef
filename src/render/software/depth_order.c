#include "render/software/depth_order.h"

#include "os/parallel.h"

enum { UNSEEN = DEPTH_SLICES, GRAIN = 16384 };

static void place_sphere(DepthOrder *order, uint32_t entry) {
    vec3 position;
    object_position(scene_object(order->scene, order->objects[entry]), order->time, position);
    order->x[entry] = position[0];
    order->y[entry] = position[1];
    order->z[entry] = position[2];
}

DepthOrder *depth_order_create(const Batches *batches) {
    DepthOrder *order = g_new0(DepthOrder, 1);
    order->scene = batches->scene;
    order->objects = batches_objects_in_pass(batches, PASS_SOLID, &order->count);
    order->x = g_new(float, order->count);
    order->y = g_new(float, order->count);
    order->z = g_new(float, order->count);
    order->radius = g_new(float, order->count);
    order->orbiting = g_new(uint32_t, order->count);
    order->slices = g_new(uint16_t, order->count);
    order->boxes = g_new(PixelBox, order->count);
    order->candidates = g_new(Candidate, order->count);
    for (uint32_t entry = 0; entry < order->count; entry++) {
        const Object *object = scene_object(order->scene, order->objects[entry]);
        place_sphere(order, entry);
        order->radius[entry] =
            1.001F * object_radius(object, scene_mesh(order->scene, object->mesh));
        if (object->orbit_speed != 0) {
            order->orbiting[order->orbiting_count++] = entry;
        }
    }
    return order;
}

void depth_order_destroy(DepthOrder *order) {
    void *arrays[] = {order->objects,  order->x,      order->y,     order->z,         order->radius,
                      order->orbiting, order->slices, order->boxes, order->candidates};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++) {
        g_free(arrays[i]);
    }
    g_free(order);
}

static void move_spheres(void *context, size_t begin, size_t end) {
    DepthOrder *order = context;
    for (size_t i = begin; i < end; i++) {
        place_sphere(order, order->orbiting[i]);
    }
}

typedef struct Projection {
    DepthOrder *order;
    const Viewpoint *viewpoint;
    const ScreenSpace *screen;
} Projection;

// As plane_distance. An array for the point would keep the loop below out of SIMD.
static INLINED float along(const vec4 row, float x, float y, float z) {
    return row[0] * x + row[1] * y + row[2] * z + row[3];
}

// Each side of the box round a sphere reaches furthest at its near end or at its far one.
WIDE_FUNCTION(void, project_spheres, (void *context, size_t begin, size_t end),
              (context, begin, end)) {
    const Projection *projection = context;
    // Copies, so that the compiler knows that the loop doesn't change them.
    const Viewpoint viewpoint = *projection->viewpoint;
    const ScreenSpace screen = *projection->screen;
    const DepthOrder *order = projection->order;
    const float *xs = order->x, *ys = order->y, *zs = order->z, *radii = order->radius;
    uint16_t *slices = order->slices;
    PixelBox *boxes = order->boxes;
#pragma omp simd
    for (size_t i = begin; i < end; i++) {
        const float x = xs[i], y = ys[i], z = zs[i], radius = radii[i];
        const float depth = along(screen.w, x, y, z);
        const float nearest = MAX(depth - radius, screen.near);
        const float at_near = 1 / nearest;
        const float at_far = 1 / MAX(depth + radius, screen.near);
        const float reach = radius * screen.focal;
        const float margin = screen_margin(&screen, at_near);
        const float left = along(screen.x, x, y, z) - reach;
        const float top = along(screen.y, x, y, z) - reach;
        const float right = left + 2 * reach;
        const float bottom = top + 2 * reach;
        const int32_t first_x =
            first_pixel(screen.middle[0] + MIN(left * at_near, left * at_far) - margin,
                        screen.region.x, screen.region.width);
        const int32_t first_y =
            first_pixel(screen.middle[1] + MIN(top * at_near, top * at_far) - margin,
                        screen.region.y, screen.region.height);
        const int32_t last_x =
            last_pixel(screen.middle[0] + MAX(right * at_near, right * at_far) + margin,
                       screen.region.x, screen.region.width);
        const int32_t last_y =
            last_pixel(screen.middle[1] + MAX(bottom * at_near, bottom * at_far) + margin,
                       screen.region.y, screen.region.height);
        const bool before_mirror = along(viewpoint.planes[PLANE_MIRROR], x, y, z) >= -radius;
        const bool seen = (first_x <= last_x) & (first_y <= last_y) & before_mirror &
                          (depth + radius >= screen.near);
        const uint32_t slice = depth_slice(nearest, screen.near);
        boxes[i].left = (int16_t)first_x;
        boxes[i].top = (int16_t)first_y;
        boxes[i].right = (int16_t)last_x;
        boxes[i].bottom = (int16_t)last_y;
        slices[i] = (uint16_t)(seen ? slice : UNSEEN);
    }
}

// A counting sort. Filling moves each start to the next slice's, hence the offset of 2.
static void sort_into_slices(DepthOrder *order) {
    memset(order->starts, 0, sizeof order->starts);
    for (uint32_t entry = 0; entry < order->count; entry++) {
        order->starts[order->slices[entry] + 2]++;
    }
    for (uint32_t slice = 2; slice < DEPTH_SLICES + 2; slice++) {
        order->starts[slice] += order->starts[slice - 1];
    }
    for (uint32_t entry = 0; entry < order->count; entry++) {
        if (order->slices[entry] != UNSEEN) {
            order->candidates[order->starts[order->slices[entry] + 1]++] =
                (Candidate){.box = order->boxes[entry], .object = order->objects[entry]};
        }
    }
}

void depth_order_update(DepthOrder *order, const Viewpoint *viewpoint, const ScreenSpace *screen) {
    if (order->time != viewpoint->frame->time) {
        order->time = viewpoint->frame->time;
        parallel_for(order->orbiting_count, GRAIN / 4, move_spheres, order);
    }
    parallel_for(order->count, GRAIN, project_spheres,
                 &(Projection){.order = order, .viewpoint = viewpoint, .screen = screen});
    sort_into_slices(order);
}

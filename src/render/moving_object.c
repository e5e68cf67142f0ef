#include "render/moving_object.h"

#include "render/ticks.h"

#include <string.h>

MovingObject moving_object(const Object *object, const Mesh *mesh, uint32_t index,
                           uint32_t material) {
    // The slack covers the difference between the shaders' rounding and ours.
    MovingObject moving = {
        .radius = 1.001F * object_radius(object, mesh), .index = index, .material = material};
    memcpy(moving.position, object->position, sizeof(vec3));
    memcpy(moving.scale, object->scale, sizeof(vec3));
    memcpy(moving.orbit_center, object->orbit_center, sizeof(vec3));
    memcpy(moving.orbit_axis, object->orbit_axis, sizeof(vec3));
    for (size_t i = 0; i < 4; i++) {
        const double a_second = i < 3 ? object->spin[i] : object->orbit_speed;
        speed_to_ticks(a_second / 360, &moving.speed_low[i], &moving.speed_high[i]);
    }
    for (size_t i = 0; i < 3; i++) {
        moving.rotation[i] = (uint32_t)(fraction_of_turn(object->rotation[i] / 360.0) >> 32);
    }
    return moving;
}

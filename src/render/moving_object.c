#include "render/moving_object.h"

#include <string.h>

// About a microsecond. Shorter ticks would leave fewer bits for a speed: with these, an angle is
// still within a hundredth of a degree after thirty years.
#define TICKS_A_SECOND 0x1p20

// In 2^-64 turns, without the whole ones.
static uint64_t fraction_of_turn(double degrees) {
    const double turns = remainder(degrees / 360, 1);
    const uint64_t size = (uint64_t)(fabs(turns) * 0x1p64);
    return turns < 0 ? -size : size;
}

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
        const uint64_t speed = fraction_of_turn(a_second / TICKS_A_SECOND);
        moving.speed_low[i] = (uint32_t)speed;
        moving.speed_high[i] = (uint32_t)(speed >> 32);
    }
    for (size_t i = 0; i < 3; i++) {
        moving.rotation[i] = (uint32_t)(fraction_of_turn(object->rotation[i]) >> 32);
    }
    return moving;
}

void time_to_ticks(double seconds, uint32_t ticks[2]) {
    const uint64_t count = (uint64_t)llround(seconds * TICKS_A_SECOND);
    ticks[0] = (uint32_t)count;
    ticks[1] = (uint32_t)(count >> 32);
}

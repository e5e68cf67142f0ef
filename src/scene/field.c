#include "scene/field.h"

static const float CELL = 3;

static float between(GRand *random, double low, double high) {
    return (float)g_rand_double_range(random, low, high);
}

static void tumble(Object *object, GRand *random) {
    for (size_t axis = 0; axis < 3; axis++) {
        object->rotation[axis] = between(random, 0, 360);
        object->spin[axis] = between(random, -40, 40);
    }
}

static uint32_t cells_across(uint32_t count) {
    return MAX((uint32_t)ceil(cbrt(count) - 1e-9), 1U);
}

// A cube strays at most 0.63 from the middle of its cell, and reaches 0.87, so it stays inside.
void field_place(Object *object, uint32_t index, uint32_t count, GRand *random) {
    const uint32_t across = cells_across(count);
    const uint32_t cell[3] = {index % across, index / across / across, index / across % across};
    for (size_t axis = 0; axis < 3; axis++) {
        object->orbit_center[axis] =
            CELL * ((float)cell[axis] - (float)(across - 1) / 2) + between(random, -0.3, 0.3);
        object->position[axis] = object->orbit_center[axis] + between(random, -0.23, 0.23);
    }
    object->orbit_speed = between(random, -60, 60);
    tumble(object, random);
}

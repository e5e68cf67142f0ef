// Makes a file's numbers safe to compute with.
#pragma once

#include <cglm/cglm.h>
#include <math.h>
#include <stdbool.h>

// Far more than any model needs, and small enough that products and squares stay finite.
#define COORDINATE_MOST 1e9F

// Gives it length 1. If it has no direction, makes it zero and returns false.
static inline bool make_unit(float vector[3]) {
    // In doubles, since the cofactors of a tiny or huge scale leave no room for a float's square.
    const double x = vector[0], y = vector[1], z = vector[2];
    const double square = x * x + y * y + z * z;
    const bool has_direction = square > 0 && square < INFINITY;
    const double scale = 1 / sqrt(square);
    vector[0] = has_direction ? (float)(x * scale) : 0;
    vector[1] = has_direction ? (float)(y * scale) : 0;
    vector[2] = has_direction ? (float)(z * scale) : 0;
    return has_direction;
}

// The same for its part at right angles to a unit normal.
static inline bool lay_flat(vec3 vector, vec3 normal) {
    glm_vec3_muladds(normal, -glm_vec3_dot(normal, vector), vector);
    return make_unit(vector);
}

static inline bool position_is_sound(const float position[3]) {
    return fabsf(position[0]) + fabsf(position[1]) + fabsf(position[2]) <= COORDINATE_MOST;
}

// Makes one that is not sound zero, and then returns false.
static inline bool uv_settle(float uv[2]) {
    const bool is_sound = fabsf(uv[0]) + fabsf(uv[1]) <= COORDINATE_MOST;
    if (!is_sound) {
        uv[0] = uv[1] = 0;
    }
    return is_sound;
}

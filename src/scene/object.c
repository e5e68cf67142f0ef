#include "scene/object.h"

#include <string.h>

Object object_default(uint32_t mesh, uint32_t material) {
    return (Object){
        .scale = {1, 1, 1}, .orbit_axis = {0, 1, 0}, .mesh = mesh, .material = material};
}

typedef struct Turns {
    vec4 sine, cosine;
} Turns;

// Sines and cosines of four angles in one SIMD loop: every object that shows needs them in every
// frame. Whole quarter turns are taken out first, in double precision, so that motion stays smooth
// for days and a right angle is exact. Taylor's series does the rest to within 4e-7.
static inline Turns turns_of(const double degrees[4]) {
    // Adding this rounds to a whole number, which then stands in the low bits.
    const double rounder = 0x1.8p52;
    double quarters[4];
    uint64_t bits[4];
    float rest[4];
    for (size_t i = 0; i < 4; i++) {
        quarters[i] = degrees[i] * (1.0 / 90) + rounder;
        rest[i] = (float)(degrees[i] - (quarters[i] - rounder) * 90);
    }
    memcpy(bits, quarters, sizeof bits);
    Turns turns;
#pragma omp simd
    for (size_t i = 0; i < 4; i++) {
        const uint32_t quadrant = (uint32_t)bits[i];
        const float x = CLAMP(rest[i], -46, 46) * (GLM_PIf / 180);
        const float x2 = x * x;
        const float sine = x + x * x2 * (-1.0F / 6 + x2 * (1.0F / 120 - x2 * (1.0F / 5040)));
        const float cosine =
            1 + x2 * (-0.5F + x2 * (1.0F / 24 + x2 * (-1.0F / 720 + x2 * (1.0F / 40320))));
        turns.sine[i] = (quadrant & 1 ? cosine : sine) * (quadrant & 2 ? -1.0F : 1.0F);
        turns.cosine[i] = (quadrant & 1 ? sine : cosine) * ((quadrant + 1) & 2 ? -1.0F : 1.0F);
    }
    return turns;
}

// The three turns and the orbit's.
static inline Turns turns_at(const Object *object, double time) {
    return turns_of((double[]){
        object->rotation[0] + object->spin[0] * time, object->rotation[1] + object->spin[1] * time,
        object->rotation[2] + object->spin[2] * time, object->orbit_speed * time});
}

// Rodrigues' formula.
static inline void orbit(const Object *object, const Turns *turns, vec3 position) {
    float *axis = (float *)object->orbit_axis;
    vec3 arm;
    vec3 ahead;
    glm_vec3_sub((float *)object->position, (float *)object->orbit_center, arm);
    glm_vec3_cross(axis, arm, ahead);
    const float along = glm_vec3_dot(axis, arm) * (1 - turns->cosine[3]);
    for (size_t i = 0; i < 3; i++) {
        position[i] = object->orbit_center[i] + arm[i] * turns->cosine[3] +
                      ahead[i] * turns->sine[3] + axis[i] * along;
    }
}

void object_position(const Object *object, double time, vec3 position) {
    glm_vec3_copy((float *)object->position, position);
    if (object->orbit_speed != 0) {
        const Turns turns = turns_at(object, time);
        orbit(object, &turns, position);
    }
}

Transform object_transform(const Object *object, double time) {
    const Turns turns = turns_at(object, time);
    vec3 at;
    glm_vec3_copy((float *)object->position, at);
    if (object->orbit_speed != 0) {
        orbit(object, &turns, at);
    }
    // Rz Ry Rx, then each column by its scale.
    const float *s = turns.sine;
    const float *c = turns.cosine;
    const float *scale = object->scale;
    return (Transform){{
        {c[1] * c[2] * scale[0], (s[0] * s[1] * c[2] - c[0] * s[2]) * scale[1],
         (c[0] * s[1] * c[2] + s[0] * s[2]) * scale[2], at[0]},
        {c[1] * s[2] * scale[0], (s[0] * s[1] * s[2] + c[0] * c[2]) * scale[1],
         (c[0] * s[1] * s[2] - s[0] * c[2]) * scale[2], at[1]},
        {-s[1] * scale[0], s[0] * c[1] * scale[1], c[0] * c[1] * scale[2], at[2]},
    }};
}

float object_radius(const Object *object, const Mesh *mesh) {
    vec3 corner;
    for (size_t axis = 0; axis < 3; axis++) {
        corner[axis] = fmaxf(fabsf(mesh->low[axis]), fabsf(mesh->high[axis])) * object->scale[axis];
    }
    return glm_vec3_norm(corner);
}

// The box round the turned mesh, about the object's position.
static void turned_bounds(const Object *object, const Mesh *mesh, vec3 low, vec3 high) {
    if (object->mesh == SHAPE_SPHERE && glm_vec3_eq_all((float *)object->scale)) {
        glm_vec3_fill(high, fabsf(object->scale[0]) / 2);
        glm_vec3_negate_to(high, low);
        return;
    }
    const bool spins = object->spin[1] != 0;
    if (object->spin[0] != 0 || object->spin[2] != 0 || (spins && object->rotation[2] != 0)) {
        glm_vec3_fill(high, object_radius(object, mesh));
        glm_vec3_negate_to(high, low);
        return;
    }
    const Transform transform = object_transform(object, 0);
    glm_vec3_fill(low, FLT_MAX);
    glm_vec3_fill(high, -FLT_MAX);
    for (uint32_t corner = 0; corner < 8; corner++) {
        vec3 local;
        vec3 turned;
        for (uint32_t axis = 0; axis < 3; axis++) {
            local[axis] = corner >> axis & 1 ? mesh->high[axis] : mesh->low[axis];
        }
        for (size_t axis = 0; axis < 3; axis++) {
            turned[axis] = glm_vec3_dot((float *)transform.rows[axis], local);
        }
        if (spins) { // the corner sweeps a level circle
            const float reach = hypotf(turned[0], turned[2]);
            glm_vec3_minv(low, (vec3){-reach, turned[1], -reach}, low);
            turned[0] = turned[2] = reach;
        }
        glm_vec3_minv(low, turned, low);
        glm_vec3_maxv(high, turned, high);
    }
}

void object_bounds(const Object *object, const Mesh *mesh, vec3 low, vec3 high) {
    turned_bounds(object, mesh, low, high);
    vec3 center;
    glm_vec3_copy((float *)object->position, center);
    float radius = 0;
    if (object->orbit_speed != 0) {
        vec3 arm;
        glm_vec3_sub(center, (float *)object->orbit_center, arm);
        const float along = glm_vec3_dot(arm, (float *)object->orbit_axis);
        glm_vec3_muladds((float *)object->orbit_axis, -along, arm);
        glm_vec3_sub(center, arm, center);
        radius = glm_vec3_norm(arm);
    }
    for (size_t axis = 0; axis < 3; axis++) {
        const float reach = radius * sqrtf(fmaxf(1 - glm_pow2(object->orbit_axis[axis]), 0));
        low[axis] += center[axis] - reach;
        high[axis] += center[axis] + reach;
    }
}

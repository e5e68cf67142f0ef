#include "scene/cube_ring.h"

static const float LOOP_SECONDS = 4;

typedef struct RingShape {
    vec3 center, axis;
    float radius, thickness; // the cubes wind round a tube of that second radius
    float most_size;
    uint32_t pattern;
    float share; // of all the cubes; the braid takes the rest
    vec3 turns;  // that a cube makes about each axis on its way round
} RingShape;

// One round the ball, and two arches that rise from the lake, whose reflections close the circles.
// clang-format off
static const RingShape SHAPES[RING_KINDS] = {
    [RING_HALO] = {.center = {0, 2.75F, 0}, .axis = {-0.3F, 1, 0.22F}, .radius = 1.8F,
                   .most_size = 0.2F, .pattern = 5, .share = 0.145F, .turns = {2, 1, 1}},
    [RING_BRAID] = {.center = {-2.2F, 0, -6.6F}, .axis = {-0.33F, 0, -1}, .radius = 7.9F,
                    .thickness = 0.55F, .most_size = 0.4F, .pattern = 7, .turns = {5, 3, 2}},
    [RING_ARCH] = {.center = {0, 0, 0}, .axis = {0.33F, 0, 1}, .radius = 6.9F,
                   .most_size = 0.85F, .pattern = 5, .share = 0.145F, .turns = {1, 2, 1}},
};
// clang-format on

// In whole patterns.
static uint32_t share_of(RingKind kind, uint32_t total) {
    const RingShape *shape = &SHAPES[kind];
    return (uint32_t)roundf(shape->share * (float)total / (float)shape->pattern) * shape->pattern;
}

static void place_cube(const CubeRing *ring, uint32_t index, vec3 axis, vec3 position) {
    const RingShape *shape = &SHAPES[ring->kind];
    // Three turns of the tube in a pattern keep neighbours far apart. The ends must meet.
    const float windings = roundf(3 * (float)ring->count / (float)ring->pattern);
    const float winding = windings * 2 * GLM_PIf * (float)index / (float)ring->count;
    vec3 arm;
    glm_vec3_normalize_to((float *)shape->axis, axis);
    glm_vec3_crossn(axis, GLM_XUP, arm);
    glm_vec3_rotate(arm, 2 * GLM_PIf * (float)index / (float)ring->count, axis);
    glm_vec3_copy((float *)shape->center, position);
    glm_vec3_muladds(arm, shape->radius + shape->thickness * cosf(winding), position);
    glm_vec3_muladds(axis, shape->thickness * sinf(winding), position);
}

// A ring turns as one, so its distances never change. A cube reaches half its diagonal at most.
static float largest_free_size(const CubeRing *ring) {
    float nearest = FLT_MAX;
    for (uint32_t i = 0; i < ring->count; i++) {
        vec3 axis, one, other;
        place_cube(ring, i, axis, one);
        for (uint32_t ahead = 1; ahead <= ring->pattern && ahead < ring->count; ahead++) {
            place_cube(ring, (i + ahead) % ring->count, axis, other);
            nearest = fminf(nearest, glm_vec3_distance(one, other));
        }
    }
    return 0.98F * nearest / sqrtf(3);
}

CubeRing cube_ring(RingKind kind, uint32_t total) {
    const uint32_t rest = total - share_of(RING_HALO, total) - share_of(RING_ARCH, total);
    CubeRing ring = {.kind = kind,
                     .count = kind == RING_BRAID ? rest : share_of(kind, total),
                     .pattern = SHAPES[kind].pattern};
    ring.cube_size = fminf(SHAPES[kind].most_size, largest_free_size(&ring));
    return ring;
}

Object cube_ring_object(const CubeRing *ring, uint32_t index) {
    const RingShape *shape = &SHAPES[ring->kind];
    const float along = (float)index / (float)ring->count;
    const float rounds_a_second = (float)ring->pattern / (float)ring->count / LOOP_SECONDS;
    Object cube = object_default(SHAPE_CUBE, 0);
    place_cube(ring, index, cube.orbit_axis, cube.position);
    glm_vec3_copy((float *)shape->center, cube.orbit_center);
    glm_vec3_fill(cube.scale, ring->cube_size);
    cube.orbit_speed = 360 * rounds_a_second;
    for (uint32_t axis = 0; axis < 3; axis++) {
        const float own_pose = (float)((index % ring->pattern + 1) * (axis + 2) * 37);
        cube.rotation[axis] = own_pose + 360 * shape->turns[axis] * along;
        cube.spin[axis] = 360 * shape->turns[axis] * rounds_a_second;
    }
    return cube;
}

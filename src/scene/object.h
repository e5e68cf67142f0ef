// A mesh with a material, a place and a motion.
#pragma once

#include "material/shapes.h"

#include <cglm/cglm.h>

typedef struct Object {
    vec3 position, scale;
    vec3 rotation; // degrees about X, then Y, then Z, all fixed axes
    vec3 spin;     // degrees a second, added to `rotation`
    // An orbit carries `position` round the axis, counter-clockwise seen from its tip. It doesn't
    // turn the object. The axis has length 1 wherever the speed (degrees a second) isn't 0.
    vec3 orbit_center, orbit_axis;
    float orbit_speed;
    uint32_t mesh, material; // indices into the scene's
} Object;

// At the origin, at its own size, and still.
Object object_default(uint32_t mesh, uint32_t material);

static inline void object_prefetch(const Object *object) {
    __builtin_prefetch(object);
    __builtin_prefetch(&object->orbit_speed);
}

// The top three rows of a model matrix.
typedef struct Transform {
    float rows[3][4];
} Transform;

// shaders/motion.glsl does the same on the GPU.
void object_position(const Object *object, double time, vec3 position);
Transform object_transform(const Object *object, double time);

// Of the sphere about the object's position that holds it however it turns.
float object_radius(const Object *object, const Mesh *mesh);
// A box that holds the object at all times.
void object_bounds(const Object *object, const Mesh *mesh, vec3 low, vec3 high);

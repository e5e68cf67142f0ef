// What the shaders that order blended objects share. Matches SortBlock in render/blocks.h.
#include "bindings.h"

layout(std140, binding = BLOCK_DISPATCH) uniform Sort {
    vec3 box_center; // of the objects' mesh
    uint object_count;
    uint first_run, last_run; // the lengths of the sorted runs that a dispatch makes
    uint stride;              // how far apart the first keys to be compared are
} sort;

// A power of two of them. x grows towards the eye, and y is the object, which settles ties.
layout(std430, binding = STORAGE_KEYS) buffer Keys {
    uvec2 keys[];
};

const uint UNSEEN = 0xffffffffu; // an x that sorts last

// The demo's rings of tumbling cubes. No two cubes ever touch. A ring repeats a pattern, and in
// four seconds each cube comes to the place and the pose of its twin in the next, so a clip of that
// length loops.
#pragma once

#include "scene/object.h"

// From the smallest cubes to the largest.
typedef enum RingKind { RING_HALO, RING_BRAID, RING_ARCH, RING_KINDS } RingKind;

typedef struct CubeRing {
    RingKind kind;
    uint32_t count, pattern;
    float cube_size;
} CubeRing;

// With its share of `total` cubes.
CubeRing cube_ring(RingKind kind, uint32_t total);
// Its material is for the caller to choose.
Object cube_ring_object(const CubeRing *ring, uint32_t index);

// The solid objects in a viewpoint's frustum, in slices from near to far, each with the pixels that
// its bounding sphere may touch.
#pragma once

#include "render/batches.h"
#include "render/software/screen_space.h"

// A slice is 1/256 to 1/512 of its distance thick. The first also holds all that is nearer, and
// the last all that is farther.
enum { DEPTH_SLICES = 1 << 13 };

static inline uint32_t depth_slice(float depth, float near) {
    // The bits of a positive float grow as its logarithm does.
    const float ratio = MAX(depth / near, 1);
    uint32_t bits = 0;
    memcpy(&bits, &ratio, sizeof bits);
    return MIN((bits - 0x3f800000U) >> 15, DEPTH_SLICES - 1U);
}

typedef struct Candidate {
    PixelBox box;
    uint32_t object;
} Candidate;

typedef struct DepthOrder {
    const Scene *scene;
    uint32_t count;
    uint32_t *objects;
    // Bounding spheres, one array a coordinate so that the compiler can take several at once.
    float *x, *y, *z, *radius;
    uint32_t *orbiting, orbiting_count; // those whose spheres move
    double time;                        // that the spheres are at
    uint16_t *slices;
    PixelBox *boxes;

    // The result: slice s is the candidates from starts[s] up to starts[s + 1].
    Candidate *candidates;
    uint32_t starts[DEPTH_SLICES + 3];
} DepthOrder;

DepthOrder *depth_order_create(const Batches *batches);
void depth_order_destroy(DepthOrder *order);
void depth_order_update(DepthOrder *order, const Viewpoint *viewpoint, const ScreenSpace *screen);

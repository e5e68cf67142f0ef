// Some of a mesh's triangles, as they lie on the image of one slot.
#pragma once

#include "material/mesh.h"

enum { MOST_UV_TRIANGLES = 4096 };

typedef struct UvTriangle {
    float corners[3][2]; // in tiles
    float uv_area;
    float area; // in the mesh's units
} UvTriangle;

typedef struct UvSample {
    const Mesh *mesh;
    const Slot *slot;
    const float *tiling, *offset;
    uint32_t count; // of the triangles in the sample
    uint32_t stride;
} UvSample;

UvSample uv_sample_of(const Mesh *mesh, const Material *material, SlotKind kind);
UvTriangle uv_sample_at(const UvSample *sample, uint32_t index);

// Whether the triangles run on from one tile into the next, along u and along v.
void uv_sample_repeats(const UvSample *sample, bool repeats[2]);

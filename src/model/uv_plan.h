// From a file's UV sets, of which each slot may name its own, to the two that a Mesh has.
//
// The first is the base colour's, with that slot's transform applied. So any other image that is
// put on the mesh lies as the model's own does, even where the file's numbers are quantised.
#pragma once

#include "material/material.h"

enum { MESH_UV_SETS = 2 };

typedef struct UvPlan {
    uint32_t sets[MESH_UV_SETS]; // the file's
    uint32_t set_count;
    float first_transform[2][3];
} UvPlan;

// Takes a material whose slots have the file's transforms and use the file's `sets`, and restates
// them for the mesh. False if it had to empty a slot that wants a third set.
bool uv_plan_make(Material *material, const uint32_t sets[SLOT_COUNT], UvPlan *plan);

static inline void uv_transform(const float rows[2][3], const float uv[2], float moved[2]) {
    const float u = uv[0], v = uv[1];
    moved[0] = rows[0][0] * u + rows[0][1] * v + rows[0][2];
    moved[1] = rows[1][0] * u + rows[1][1] * v + rows[1][2];
}

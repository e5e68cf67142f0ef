#include "model/uv_plan.h"

#include <math.h>
#include <string.h>

static double determinant(const UvPlan *plan) {
    const float(*rows)[3] = plan->first_transform;
    return (double)rows[0][0] * rows[1][1] - (double)rows[0][1] * rows[1][0];
}

// Makes the slot's transform undo the plan's first.
static void restate(const UvPlan *plan, Slot *slot) {
    const float(*first)[3] = plan->first_transform;
    for (size_t axis = 0; axis < 2; axis++) {
        float *row = slot->transform[axis];
        const double by_u =
            ((double)row[0] * first[1][1] - (double)row[1] * first[1][0]) / determinant(plan);
        const double by_v =
            ((double)row[1] * first[0][0] - (double)row[0] * first[0][1]) / determinant(plan);
        row[0] = (float)by_u;
        row[1] = (float)by_v;
        row[2] = (float)(row[2] - by_u * first[0][2] - by_v * first[1][2]);
    }
}

bool uv_plan_make(Material *material, const uint32_t sets[SLOT_COUNT], UvPlan *plan) {
    const double least_scale = 1e-15;
    *plan = (UvPlan){.sets = {sets[SLOT_COLOR]}, .set_count = 1};
    memcpy(plan->first_transform, material->slots[SLOT_COLOR].transform,
           sizeof plan->first_transform);
    // One that flattens the coordinates could not be undone for the other slots.
    if (fabs(determinant(plan)) < least_scale) {
        memcpy(plan->first_transform, SLOT_EMPTY.transform, sizeof plan->first_transform);
    }
    bool fits = true;
    for (SlotKind kind = 0; kind < SLOT_COUNT; kind++) {
        Slot *slot = &material->slots[kind];
        if (!slot->image) {
            *slot = SLOT_EMPTY;
        } else if (sets[kind] == plan->sets[0]) {
            restate(plan, slot);
        } else if (plan->set_count == 1 || sets[kind] == plan->sets[1]) {
            plan->sets[1] = sets[kind];
            plan->set_count = 2;
            slot->second_uvs = true;
        } else {
            *slot = SLOT_EMPTY;
            fits = false;
        }
    }
    return fits;
}

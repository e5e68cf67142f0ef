// What may change from frame to frame with no loading.
#pragma once

#include "render/flat.h"
#include "stage/plan.h"
#include "stage/stage.h"

typedef struct Shot {
    Frame frame;
    FlatCamera flat;
    Inspection inspection;
    Plate *stand_in;   // in the image view, it fills the frame in place of the variants; or NULL
    float apart_stops; // how much a difference is brightened
    float edges[MAX_VARIANTS]; // where each variant's strip starts, from 0 to 1
} Shot;

Shot plan_first_shot(const ViewPlan *plan, const Stage *stage, float aspect);

// What the image view shows of a variant, and where, in a frame of that size.
Plate *shot_plate(const Shot *shot, const Stage *stage, uint32_t variant);
Arrangement shot_arrangement(const Shot *shot, const Stage *stage, uint32_t variant, uint32_t width,
                             uint32_t height);

// Takes the camera round its target, between two shares of a turn. In a flat view the picture goes
// round a small circle, in a frame of that height.
void shot_circle(Shot *shot, double from, double to, uint32_t height);

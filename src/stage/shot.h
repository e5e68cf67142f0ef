// What may change from frame to frame with no loading.
#pragma once

#include "render/flat.h"
#include "stage/plan.h"
#include "stage/stage.h"

typedef struct Shot {
    Frame frame;
    FlatCamera flat;
    float edges[MAX_VARIANTS]; // where each variant's strip starts, from 0 to 1
} Shot;

Shot plan_first_shot(const ViewPlan *plan, const Stage *stage, float aspect);

// Takes the camera round its target, between two shares of a turn. In a flat view the picture goes
// round a small circle, in a frame of that height.
void shot_circle(Shot *shot, double from, double to, uint32_t height);

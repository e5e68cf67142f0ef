// What the window and --output share in going through a plan: its first look, and timed frames.
#pragma once

#include "app/view.h"

Look plan_first_look(const ViewPlan *plan, const Stage *stage, float aspect);

// Zeroed at first.
typedef struct Tally {
    float *milliseconds; // a ring of the latest frames
    uint64_t frames;
    uint64_t stage_start; // the frames that showed earlier stages
    FrameStats stats;     // of the last one
} Tally;

void tally_clear(Tally *tally);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tally, tally_clear)

// Draws a frame and waits until the GPU has finished it. Only the first call allocates.
bool tally_frame(Tally *tally, Canvas *canvas, const Stage *stage, const Look *look, Error *error);
// The mean of the stage's last few frames.
float tally_recent_ms(const Tally *tally);

// Fills in the statistics. `stage` may be NULL. No frame may follow.
void tally_report(Tally *tally, const Stage *stage, const Look *look, ViewResult *result);

// What the window and --output share in going through a plan: its first look, and timed frames.
#pragma once

#include "app/view.h"
#include "gpu/timer.h"

Look plan_first_look(const ViewPlan *plan, const Stage *stage, float aspect);

typedef enum Timing { TIMING_FRAME, TIMING_CPU, TIMING_GPU, TIMING_COUNT } Timing;

// Zeroed at first, but for `waits`.
typedef struct Tally {
    // Until the GPU has finished each frame. Otherwise the two work side by side, and a frame takes
    // as long as the slower of them.
    bool waits;
    Timer timer;
    float *milliseconds[TIMING_COUNT]; // rings of the latest frames
    uint64_t frames;
    uint64_t timed;       // the frames whose time on the GPU has come in
    uint64_t stage_start; // the frames that showed earlier stages
    FrameStats stats;     // of the last one
} Tally;

void tally_clear(Tally *tally);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tally, tally_clear)

// Draws a frame. Only the first call allocates.
bool tally_frame(Tally *tally, Canvas *canvas, const Stage *stage, const Look *look, Error *error);
// The mean of the stage's last few frames.
float tally_recent_ms(const Tally *tally);
// Whether that rests on more than the stage's first frame, which also compiles shaders.
static inline bool tally_is_settled(const Tally *tally) {
    return tally->timed > tally->stage_start + 1;
}

// Fills in the statistics. `stage` may be NULL. No frame may follow.
void tally_report(Tally *tally, const Stage *stage, const Look *look, ViewResult *result);

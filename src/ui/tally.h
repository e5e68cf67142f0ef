// What the window and --output share in going through a plan: timed frames, and their result.
#pragma once

#include "gpu/timer.h"
#include "ui/canvas.h"

typedef struct ViewResult {
    bool had_bad_files;
    char renderer[256];
    uint64_t frames;
    double frame_ms, cpu_ms, gpu_ms; // medians
    uint32_t draw_calls, objects;
    Camera camera;
    PixelReport pixel; // if the plan explains one
} ViewResult;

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
bool tally_frame(Tally *tally, Canvas *canvas, const Stage *stage, const Shot *shot, Error *error);
// The mean of the stage's last few frames.
float tally_recent_ms(const Tally *tally);
// Whether that rests on more than the stage's first frame, which also compiles shaders.
static inline bool tally_is_settled(const Tally *tally) {
    return tally->timed > tally->stage_start + 1;
}

// Fills in the statistics. `stage` may be NULL. No frame may follow.
void tally_report(Tally *tally, const Stage *stage, const Shot *shot, ViewResult *result);

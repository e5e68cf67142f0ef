#include "ui/tally.h"

#include "base/sorting.h"
#include "gpu/context.h"

#include <stdlib.h>
#include <string.h>

enum { KEPT_FRAMES = 1 << 16, RECENT_FRAMES = 16 };

void tally_clear(Tally *tally) {
    timer_clear(&tally->timer);
    for (Timing timing = 0; timing < TIMING_COUNT; timing++) {
        g_clear_pointer(&tally->milliseconds[timing], g_free);
    }
}

static float *time_of(const Tally *tally, Timing timing, uint64_t frame) {
    return &tally->milliseconds[timing][frame % KEPT_FRAMES];
}

static float milliseconds_since(int64_t start) {
    return (float)(g_get_monotonic_time() - start) / 1000;
}

bool tally_frame(Tally *tally, Canvas *canvas, const Stage *stage, const Shot *shot, Error *error) {
    for (Timing timing = 0; timing < TIMING_COUNT; timing++) {
        if (!tally->milliseconds[timing]) {
            tally->milliseconds[timing] = g_new0(float, KEPT_FRAMES);
        }
    }
    tally->stats = (FrameStats){0};
    const int64_t start = g_get_monotonic_time();
    timer_begin(&tally->timer);
    if (!canvas_draw(canvas, stage, shot, &tally->stats, error)) {
        return false;
    }
    timer_end(&tally->timer);
    *time_of(tally, TIMING_CPU, tally->frames) = milliseconds_since(start);
    if (tally->waits) {
        gpu_finish();
    }
    *time_of(tally, TIMING_FRAME, tally->frames++) = milliseconds_since(start);

    uint64_t frame = 0;
    for (float gpu = 0; timer_poll(&tally->timer, &frame, &gpu); tally->timed = frame + 1) {
        *time_of(tally, TIMING_GPU, frame) = gpu;
        if (!tally->waits) {
            *time_of(tally, TIMING_FRAME, frame) = fmaxf(*time_of(tally, TIMING_CPU, frame), gpu);
        }
    }
    return true;
}

float tally_recent_ms(const Tally *tally) {
    if (!tally_is_settled(tally)) {
        return tally->frames > 0 ? *time_of(tally, TIMING_FRAME, tally->frames - 1) : 0;
    }
    const uint64_t count = MIN(tally->timed - tally->stage_start - 1, RECENT_FRAMES);
    float sum = 0;
    for (uint64_t i = 1; i <= count; i++) {
        sum += *time_of(tally, TIMING_FRAME, tally->timed - i);
    }
    return sum / (float)count;
}

// Leaves the ring out of order.
static double median(Tally *tally, Timing timing) {
    const size_t count = MIN(tally->frames, KEPT_FRAMES);
    if (count == 0) {
        return 0;
    }
    float *times = tally->milliseconds[timing];
    qsort(times, count, sizeof *times, float_compare_at);
    return (times[(count - 1) / 2] + times[count / 2]) / 2;
}

void tally_report(Tally *tally, const Stage *stage, const Shot *shot, ViewResult *result) {
    result->frame_ms = median(tally, TIMING_FRAME);
    result->cpu_ms = median(tally, TIMING_CPU);
    result->gpu_ms = median(tally, TIMING_GPU);
    g_strlcpy(result->renderer, gpu_info()->names.renderer, sizeof result->renderer);
    result->frames = tally->frames;
    result->draw_calls = tally->stats.draw_calls;
    result->objects = stage ? stage->content->scene->objects->len : 0;
    result->camera = shot->frame.camera;
}

#include "app/tally.h"

#include "gpu/context.h"

#include <stdlib.h>
#include <string.h>

enum { KEPT_FRAMES = 1 << 16, RECENT_FRAMES = 16 };

Look plan_first_look(const ViewPlan *plan, const Stage *stage, float aspect) {
    Look look = {.frame = stage_frame(stage, aspect), .wipe = 0.5F};
    look.frame.time = plan->time;
    look.frame.exposure = plan->exposure;
    if (plan->has_light) {
        memcpy(look.frame.light, plan->light, sizeof plan->light);
    }
    return look;
}

void tally_clear(Tally *tally) {
    g_clear_pointer(&tally->milliseconds, g_free);
}

bool tally_frame(Tally *tally, Canvas *canvas, const Stage *stage, const Look *look, Error *error) {
    if (!tally->milliseconds) {
        tally->milliseconds = g_new(float, KEPT_FRAMES);
    }
    tally->stats = (FrameStats){0};
    const int64_t start = g_get_monotonic_time();
    if (!canvas_draw(canvas, stage, look, &tally->stats, error)) {
        return false;
    }
    gpu_finish();
    tally->milliseconds[tally->frames++ % KEPT_FRAMES] =
        (float)(g_get_monotonic_time() - start) / 1000;
    return true;
}

float tally_recent_ms(const Tally *tally) {
    // The first frame also compiles shaders, so it counts only while it is alone.
    const uint64_t count =
        tally->frames > 1 ? MIN(tally->frames - 1, RECENT_FRAMES) : tally->frames;
    float sum = 0;
    for (uint64_t i = 1; i <= count; i++) {
        sum += tally->milliseconds[(tally->frames - i) % KEPT_FRAMES];
    }
    return sum / (float)MAX(count, 1);
}

static int compare_floats(const void *a, const void *b) {
    const float difference = *(const float *)a - *(const float *)b;
    return (difference > 0) - (difference < 0);
}

void tally_report(Tally *tally, const Stage *stage, const Look *look, ViewResult *result) {
    const size_t count = MIN(tally->frames, KEPT_FRAMES);
    if (count > 0) {
        float *times = tally->milliseconds;
        qsort(times, count, sizeof *times, compare_floats);
        result->frame_ms = (times[(count - 1) / 2] + times[count / 2]) / 2;
    }
    g_strlcpy(result->renderer, gpu_info()->renderer, sizeof result->renderer);
    result->frames = tally->frames;
    result->draw_calls = tally->stats.draw_calls;
    result->objects = stage ? stage->content->scene->objects->len : 0;
    result->camera = look->frame.camera;
}

#include "app/tally.h"

#include "gpu/context.h"

#include <stdlib.h>
#include <string.h>

enum { KEPT_FRAMES = 1 << 16, RECENT_FRAMES = 16 };

// About how much of the frame's width a subject takes that was framed in its middle.
static float subject_width(const Stage *stage, const Camera *camera, float aspect) {
    const Request *request = &stage->request;
    if (view_is_flat(request->view)) {
        const Texture *texture = asset_texture(stage->variants[0].asset);
        return fminf((float)texture->width / (float)texture->height / aspect, 1);
    }
    if (!stage->content->scene->auto_frame) {
        return 1;
    }
    vec3 low, high;
    scene_bounds(stage->content->scene, low, high);
    const float distance = glm_vec3_distance((float *)camera->position, (float *)camera->target);
    const float seen = 2 * distance * tanf(glm_rad(camera->fov) / 2) * aspect;
    // The box of a spinning object is wider than the object ever is.
    const float width = (high[0] - low[0]) * (stage->moves ? 0.8F : 1);
    return width < seen ? fmaxf(width / seen, 0.25F) : 1;
}

// Equal parts of the subject: equal parts of the frame would leave the outer ones empty.
static void place_edges(const Stage *stage, float aspect, Look *look) {
    const uint32_t count = stage->request.variant_count;
    const float width = count > 2 ? subject_width(stage, &look->frame.camera, aspect) : 1;
    for (uint32_t i = 1; i < count; i++) {
        look->edges[i] = 0.5F + width * ((float)i / (float)count - 0.5F);
    }
}

Look plan_first_look(const ViewPlan *plan, const Stage *stage, float aspect) {
    Look look = {.frame = stage_frame(stage, aspect)};
    place_edges(stage, aspect, &look);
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
    const uint64_t drawn = tally->frames - tally->stage_start;
    const uint64_t count = drawn > 1 ? MIN(drawn - 1, RECENT_FRAMES) : drawn;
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

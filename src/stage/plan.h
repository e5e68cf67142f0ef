// How a request is to be shown, in a window or into a file.
#pragma once

#include "gpu/info.h"
#include "stage/clip.h"
#include "stage/inspection.h"
#include "stage/request.h"

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720, FIXED_FRAMES_A_SECOND = 60, MOST_EXPOSURE = 20 };

typedef struct ViewPlan {
    Request request;
    Inspection inspection; // at first; its face and its layer are the request's
    TargetDesc size;       // with 0 samples, a window chooses
    double time;
    uint32_t frames; // at a fixed step, then end; 0 for one to a file, and no end in a window
    float exposure;
    bool has_light;
    vec3 light;
    bool has_intensity, has_sky_rotation;
    float intensity, sky_rotation;
    bool vsync;
    bool stats; // the result's times are wanted, so each frame is waited for
    const char *shader_dir;
    const char *brush;  // an image to paint terrain with, or NULL
    const char *output; // NULL to write nothing
    Clip clip;          // to record with no window; with no path, what the window's key records
    bool explains;
    uint32_t explained[2];
    const Listener *listener;
    // Hears of errors that the view survives, such as one bad file among several.
    void (*complain)(const char *text);
} ViewPlan;

// Smooth edges cost a GPU little, and a software rasteriser as much again as the frame.
static inline uint32_t window_usual_samples(void) {
    return gpu_info()->is_software ? 1 : 4;
}

static inline bool plan_is_headless(const ViewPlan *plan) {
    return plan->output || plan->clip.path || plan->explains;
}

// The files that it writes.
static inline uint32_t plan_output_count(const ViewPlan *plan) {
    if (plan->clip.path) {
        return plan->clip.format ? 1 : clip_frame_count(&plan->clip);
    }
    return plan->output != NULL;
}

// Free it with g_free.
static inline char *plan_output_path(const ViewPlan *plan, uint32_t index) {
    return plan->clip.path ? clip_frame_path(&plan->clip, index) : g_strdup(plan->output);
}

static inline void plan_step_exposure(ViewPlan *plan, float stops) {
    plan->exposure = glm_clamp(plan->exposure + stops, -MOST_EXPOSURE, MOST_EXPOSURE);
}

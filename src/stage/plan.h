// How a request is to be shown, in a window or into a file.
#pragma once

#include "stage/request.h"

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720, FIXED_FRAMES_A_SECOND = 60, MOST_EXPOSURE = 20 };

typedef struct ViewPlan {
    Request request;
    TargetDesc size;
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
    bool explains;
    uint32_t explained[2];
    const Listener *listener;
    // Hears of errors that the view survives, such as one bad file among several.
    void (*complain)(const char *text);
} ViewPlan;

static inline void plan_step_exposure(ViewPlan *plan, float stops) {
    plan->exposure = glm_clamp(plan->exposure + stops, -MOST_EXPOSURE, MOST_EXPOSURE);
}

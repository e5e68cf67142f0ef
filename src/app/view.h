// Shows a request, in a window or into a file.
#pragma once

#include "app/canvas.h"

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720, FIXED_FRAMES_A_SECOND = 60, MOST_EXPOSURE = 20 };

typedef struct ViewPlan {
    Request request;
    TargetDesc size;
    double time;
    uint32_t frames; // at a fixed step, then end; 0 for one to a file, and no end in a window
    float exposure;
    bool has_light;
    vec3 light;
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

typedef struct ViewResult {
    bool had_bad_files;
    char renderer[256];
    uint64_t frames;
    double frame_ms, cpu_ms, gpu_ms; // medians
    uint32_t draw_calls, objects;
    Camera camera;
    PixelReport pixel; // if the plan explains one
} ViewResult;

// Each makes its own OpenGL context: view_headless in app/snapshot.c, view_in_window in
// app/viewer.c.
bool view_headless(const ViewPlan *plan, ViewResult *result, Error *error);
bool view_in_window(const ViewPlan *plan, ViewResult *result, Error *error);

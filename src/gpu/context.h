// OpenGL itself. Everything in gpu/ needs a current context on the calling thread.
#pragma once

#include "base/error.h"

#include <stdint.h>

typedef void (*GpuFunction)(void);
typedef GpuFunction (*GpuLoader)(const char *name);

// Call once for each new context: loads OpenGL, turns on debug messages and sets the state that
// never changes. Fails for a context older than 4.5.
bool gpu_start(GpuLoader loader, Error *error);

typedef struct GpuInfo {
    const char *renderer;
    bool is_software;
    uint32_t max_texture_side, max_cube_side, max_frame_side, max_samples;
    float max_anisotropy;
} GpuInfo;

const GpuInfo *gpu_info(void);

// Fails with the first error that OpenGL reported on this thread since the last check.
bool gpu_check(Error *error);

// Sets the GPU to work on what was submitted; gpu_finish also waits for it.
void gpu_flush(void);
void gpu_finish(void);

// OpenGL itself. Everything in gpu/ needs a current context on the calling thread.
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

typedef void (*GpuFunction)(void);
typedef GpuFunction (*GpuLoader)(const char *name);

// What ends every message about something that a driver refuses.
#define GPU_ADVICE "--software draws without the GPU, and \"mipwalk doctor\" tests the driver"

// Interned.
typedef struct DriverNames {
    const char *renderer, *vendor, *version;
    const char *description; // "RENDERER (OpenGL VERSION)", for messages
} DriverNames;

// Of the current context, however old it is. Needs no gpu_start.
DriverNames gpu_names(GpuLoader loader);

// Call once for each new context: loads OpenGL, turns on debug messages and sets the state that
// never changes. Fails for a context older than 4.5. With `strict`, for which the context should be
// a debug context, each message comes inside the call that caused it, and undefined behaviour
// counts as an error.
bool gpu_start(GpuLoader loader, bool strict, Error *error);
// Call before the context goes, whether or not gpu_start worked.
void gpu_stop(void);

typedef struct GpuInfo {
    DriverNames names;
    bool is_software;
    bool has_s3tc;           // BC1 to BC3, in sRGB too: the only formats of ours that are not core
    bool has_vertex_storage; // vertex shaders can read storage buffers, which is optional
    uint32_t max_texture_side, max_cube_side, max_layers, max_frame_side, max_samples;
    uint32_t max_texture_units; // that one fragment shader can read; OpenGL promises 16
    float max_anisotropy;
    size_t max_storage_bytes; // that one storage block can reach
    size_t block_alignment;   // of a uniform or storage block's offset in its buffer
} GpuInfo;

const GpuInfo *gpu_info(void);

// Fails with the first error that OpenGL reported for this context since the last check.
bool gpu_check(Error *error);

// Names the commands between the two, for RenderDoc and other debuggers. Groups nest.
void gpu_group_begin(const char *name);
void gpu_group_end(void);

// Sets the GPU to work on what was submitted; gpu_finish also waits for it.
void gpu_flush(void);
void gpu_finish(void);

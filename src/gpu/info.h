// What the driver is, and its limits. A limit is always asked for, and never assumed.
#pragma once

#include <stdbool.h>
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

// Of the current context, of any version. Needs no gpu_start.
DriverNames gpu_names(GpuLoader loader);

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

// For gpu_start: asks the current context.
void gpu_info_read(GpuLoader loader);
// Of this thread's context.
const GpuInfo *gpu_info(void);

// mipwalk doctor: says what the driver is, and tries every feature that mipwalk uses.
#pragma once

#include "gpu/context.h"

// Each is called as soon as there is something to say, since a bad driver may crash the rest.
typedef struct DoctorListener {
    void (*gpu)(void *context, uint32_t number, const DriverNames *names);
    void (*driver)(void *context, const GpuInfo *info); // not if there is no context
    // `detail` says what went wrong, or what was tried, or is empty.
    void (*check)(void *context, const char *name, bool passed, const char *detail);
    void *context;
} DoctorListener;

// Returns whether every check passed. `shader_dir` may be NULL.
bool doctor_run(const char *shader_dir, const DoctorListener *listener);

// An OpenGL 4.5 context with nothing on the screen: through EGL, which needs no display, or WGL.
#pragma once

#include "gpu/context.h"

typedef struct Headless Headless;

// On the device of driver_choice, or else on the first GPU with OpenGL 4.5, and last of all on
// Mesa's software renderer. The context is current on the calling thread, with gpu_start done.
Headless *headless_create(Error *error);
// On the thread that called headless_create.
void headless_destroy(Headless *headless);

typedef struct Device {
    void *handle;
    DriverNames names;
    const char *file; // in /dev/dri; interned, or NULL
    bool is_software;
} Device;

// A Device for each that has any OpenGL, the software renderer last. No context may be current.
GArray *headless_devices(void);

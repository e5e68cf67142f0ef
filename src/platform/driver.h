// Which driver the contexts of this process are to use, and how.
#pragma once

#include <stdbool.h>

typedef struct DriverChoice {
    bool software;
    void *device;         // a Device's handle; NULL for the first that has OpenGL 4.5
    const char *renderer; // that device's
    bool strict;          // debug contexts; see gpu_start
} DriverChoice;

// Change the choice only before the first context or thread. MIPWALK_GL_DEBUG=1 sets `strict`.
DriverChoice *driver_choice(void);

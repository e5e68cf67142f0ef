// What each system does its own way with drivers and displays, for the rest of platform/.
#pragma once

#include "platform/headless.h"

// Both steer the contexts that are made later, a window's too.
bool system_prefer_software(Error *error);
void system_prefer_device(const Device *device);

// What to add to an error that lists the GPUs; may be empty.
extern const char SYSTEM_GPU_ADVICE[];
// The same for a driver that lacks OpenGL 4.5.
const char *system_driver_advice(void);

bool system_has_display(void);

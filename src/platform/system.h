// What each system does its own way with drivers and displays, for the rest of platform/.
#pragma once

#include "platform/headless.h"

// Both steer the contexts that are made later, a window's too.
bool system_prefer_software(Error *error);
void system_prefer_device(const Device *device);

bool system_has_display(void);

// --software and --gpu. Call them before the first context or thread is made: a window's driver is
// chosen through the environment, since GLX has no call for it.
#pragma once

#include "base/error.h"

// Mesa's llvmpipe, whatever else is installed.
void choose_software(void);
// By its number in headless_devices, from 1, or by a part of its name or its maker's.
bool choose_gpu(const char *wanted, Error *error);

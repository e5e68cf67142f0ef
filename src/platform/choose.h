// --software and --gpu. Call them before the first context or thread is made.
#pragma once

#include "base/error.h"

// Mesa's llvmpipe, whatever else is installed.
bool choose_software(Error *error);
// By its number in headless_devices, from 1, or by a part of its name or its maker's.
bool choose_gpu(const char *wanted, Error *error);

// An OpenGL 4.5 context with no window and no display, through EGL.
#pragma once

#include "base/error.h"

typedef struct Headless Headless;

// Tries hardware first. The context is current on the calling thread, with gpu_start done.
Headless *headless_create(Error *error);
// On the thread that created it.
void headless_destroy(Headless *headless);

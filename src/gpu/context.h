// OpenGL itself. Everything in gpu/ needs a current context on the calling thread.
#pragma once

#include "base/error.h"
#include "gpu/info.h"

// Call once for each new context: loads OpenGL, turns on debug messages and sets the state that
// never changes. Fails for a context older than 4.5. With `strict`, for which the context should be
// a debug context, each message comes inside the call at fault, and undefined behaviour
// counts as an error.
bool gpu_start(GpuLoader loader, bool strict, Error *error);
// Call before the context goes, whether or not gpu_start worked.
void gpu_stop(void);

// Fails with the first error that OpenGL reported for this context since the last check.
bool gpu_check(Error *error);

// Names the commands between the two, for RenderDoc and other debuggers. Groups nest.
void gpu_group_begin(const char *name);
void gpu_group_end(void);

// Sets the GPU to work on what was submitted; gpu_finish also waits for the end.
void gpu_flush(void);
void gpu_finish(void);

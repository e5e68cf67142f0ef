// The one frame function, which the window, --output and every measurement all call.
#pragma once

#include "gpu/target.h"
#include "render/view.h"
#include "render/world.h"

// Adds to `stats`. Leaves the target bound, with no scissor. Fails on any OpenGL error.
bool frame_draw(World *world, const Frame *frame, Target *target, FrameStats *stats, Error *error);

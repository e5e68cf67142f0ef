// Which parts of the shaders a draw needs.
#pragma once

#include "render/surface.h"

// The program for a surface from a viewpoint, compiled on first use and then found in `kept`.
// `more_defines` may be NULL, and is always the same for one `kept`. NULL if compiling fails.
const Program *surface_program(const Surface *surface, const Viewpoint *viewpoint,
                               const char *more_defines, SurfacePrograms *kept, Programs *programs,
                               Error *error);

// Appends the #defines of shaders/environment.glsl.
void define_sky(GString *defines, const Sky *sky);

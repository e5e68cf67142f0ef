// Which parts of the shaders a draw needs.
#pragma once

#include "render/surface.h"

// The program for a surface in a view, compiled on first use. With `world_space` it takes vertices
// that are already in place. NULL if it doesn't compile.
const Program *surface_program(Surface *surface, Programs *programs, const Viewpoint *view,
                               bool world_space, Error *error);

// Whether that program reads normals and tangents.
bool surface_needs_normals(const Surface *surface, const Viewpoint *view);

// The #defines of shaders/environment.glsl. `environment` may be NULL.
const char *environment_defines(const Texture *environment);

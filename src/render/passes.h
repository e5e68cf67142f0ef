// Draws a world from one viewpoint, pass by pass. The camera's, a mirror's and the probe's all come
// through here.
#pragma once

#include "render/world_parts.h"

// Gives the viewpoint to the shaders, and binds what all its passes share.
bool passes_begin(World *world, const Viewpoint *viewpoint, Error *error);

// Draws over the colour and depth that are there. `skipped` are mirrors that are dealt with
// elsewhere; the others show just the sky.
bool passes_draw(World *world, const Viewpoint *viewpoint, const DrawKey *skipped,
                 uint32_t skipped_count, Error *error);

// `pipeline` gives all but the program.
bool backdrop_draw(World *world, const Viewpoint *viewpoint, Backdrop backdrop, Pipeline pipeline,
                   Error *error);

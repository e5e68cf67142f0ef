// Draws one view of a world, pass by pass. The camera's view, a mirror's and the probe's all come
// through here.
#pragma once

#include "render/world_parts.h"

// Gives the view to the shaders, and binds what all its passes share.
bool viewpoint_begin(World *world, const Viewpoint *view, Error *error);

// Draws over the colour and depth that are there. `skipped` are mirrors that are dealt with
// elsewhere; the others show just the sky.
bool viewpoint_draw(World *world, const Viewpoint *view, const DrawKey *skipped,
                    uint32_t skipped_count, Error *error);

// `pipeline` gives all but the program.
bool backdrop_draw(World *world, const Viewpoint *view, Backdrop backdrop, Pipeline pipeline,
                   Error *error);

// A mirror's reflection is drawn straight into the frame, where nothing can bend it. Water's goes
// into a texture, which shaders/water.glsl then reads through the ripples.
#pragma once

#include "render/pane.h"
#include "render/passes.h"

// Binds that texture, and leaves the viewpoint's target and scissor as they were.
bool water_draw_reflection(World *world, const Viewpoint *viewpoint, const DrawKey *water,
                           const Pane *pane, Error *error);

// After that, and after passes_begin.
bool water_draw(World *world, const Viewpoint *viewpoint, const DrawKey *water, Error *error);

// A finding's place in the image view.
#pragma once

#include "viewer/fix/fixer.h"

// Goes to its surface, and zooms until it about fills the frame.
void region_frame(const ToolHost *host, Region region);
// Outlines that of the chosen finding. `self` is the Fixer.
void region_draw(const void *self, Overlay *overlay, Box frame);

// What lies over the image in the window: the texel grid, the numbers and the surfaces' names.
#pragma once

#include "viewer/inspect/inspector.h"

// Red, green, blue and alpha, as text on a dark ground.
extern const Color CHANNEL_INKS[4];

// `self` is the Inspector.
void inspector_draw_marks(const void *self, Overlay *overlay, Box frame);

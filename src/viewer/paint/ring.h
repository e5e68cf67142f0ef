// The brush's ring on the ground.
#pragma once

#include "viewer/paint/painter.h"

// `self` is the Painter.
void brush_ring_draw(const void *self, Overlay *overlay, Box frame);

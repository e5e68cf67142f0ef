// The painting tool's keys and pointer, as tool.h asks for them.
#pragma once

#include "viewer/paint/painter.h"

bool paint_takes_key(void *self, const Event *event);
PointerUse paint_takes_pointer(void *self, const Event *event);

// Within one texel of the splat map and the whole terrain.
void paint_scale_brush(Painter *painter, float factor);

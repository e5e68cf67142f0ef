// What the painting tool draws: the brush's ring, the list of layers and the bake's title.
#pragma once

#include "viewer/paint/painter.h"

// `self` is the Painter.
void palette_draw(const void *self, Overlay *overlay, Box frame);

bool palette_is_shown(const Painter *painter);
// Whether the cursor is on the list, and on which line: 0 is the title, and the layers follow.
bool palette_at_cursor(const Painter *painter, uint32_t *line);

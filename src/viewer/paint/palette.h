// The painting tool's widgets: a tab of the panel, or a card while that is closed.
#pragma once

#include "viewer/paint/painter.h"

// `self` is the Painter.
void palette_lay_out(void *self, Gui *gui, ToolPlace place);

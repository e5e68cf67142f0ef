// The image view's widgets.
#pragma once

#include "viewer/inspect/inspector.h"

// `self` is the Inspector.
void inspector_lay_out(void *self, Gui *gui, ToolPlace place);

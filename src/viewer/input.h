// Answers the user. An event goes to the first that wants it. For a key: a question, a text field,
// the grid or the tools, the window. For the pointer: the widgets, the grid, a wipe, the tools, the
// camera.
#pragma once

#include "platform/window.h"

// An EventHandler, whose context is the Viewer.
void viewer_handle(void *context, const Event *event);

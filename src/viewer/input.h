// Answers the user. An event goes to the first that wants it. For a key: a question, the tools, the
// window. For the pointer: a question, an error's card, the panel, a wipe, the tools, the camera.
#pragma once

#include "platform/window.h"

// An EventHandler, whose context is the Viewer.
void viewer_handle(void *context, const Event *event);

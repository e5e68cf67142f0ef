// The keys and the pointer over the grid.
#pragma once

#include "platform/window.h"
#include "viewer/browse/browser.h"

// Returns whether the key is used up. In the filter, only those that no text field needs are.
bool browser_take_key(Browser *browser, const Event *event);
// The event is in the frame's pixels.
void browser_take_pointer(Browser *browser, const Event *event);

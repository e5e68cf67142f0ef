// All of the window's widgets: the bars, the panel and the cards.
#pragma once

#include "viewer/viewer.h"

// One pass (ui/gui/gui.h). Returns whether a button or the menu has set `press` to the key that it
// stands for. Does nothing while the window is minimised.
bool chrome_pass(Viewer *viewer, Event *press);

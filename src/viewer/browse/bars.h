// The widgets round the grid.
#pragma once

#include "viewer/browse/browser.h"

#define BROWSER_BAR_HEIGHT 34.0F
#define BROWSER_SCROLLBAR_WIDTH 14.0F

// The filter, the order and the size above the tiles, and the scroll bar on their right.
void browser_lay_out(Browser *browser, Gui *gui, Box bar, Box scrollbar);
// One line about the tile under the pointer, or else the chosen one.
void browser_lay_out_status(Browser *browser, Gui *gui);

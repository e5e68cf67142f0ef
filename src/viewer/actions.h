// What the window's own keys do, and the menu and the buttons that stand for them.
#pragma once

#include "viewer/viewer.h"

void viewer_press_key(Viewer *viewer, const Event *event);
void viewer_change_row(Viewer *viewer, const RowChange *change);
// Unless a tool has something to ask first.
void viewer_quit(Viewer *viewer);
// Acts on what the tools and the grid have asked for.
void viewer_grant_wishes(Viewer *viewer);

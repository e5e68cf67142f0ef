// Shares the window out between the frame, the bars and the panel.
#pragma once

#include "viewer/viewer.h"

// Call it when the window's size, the panel, the grid or the view may have changed. A frame of
// another size is framed anew, unless the user has moved the camera.
void viewer_lay_out(Viewer *viewer);

// Whether the camera is where the stage first had it.
bool viewer_is_at_home(const Viewer *viewer);

// Screenshots and clips of the window, without its overlay. Each gets a new file.
#pragma once

#include "viewer/viewer.h"

void capture_screenshot(Viewer *viewer);

// Starts a clip, or ends the one that is being recorded. It ends by itself after --seconds.
void capture_toggle_clip(Viewer *viewer, bool turntable);

// Once a turn of the loop. Returns whether the next frame must wait, for the encoders or the clock.
// A clip skips no frame, so on a slow renderer the window slows down instead.
bool capture_holds_back(Viewer *viewer);
// Before a frame of the clip: turns the turntable, and returns the seconds since the last one.
double capture_step(Viewer *viewer);
// After the stage has been drawn. Does nothing unless a clip is being recorded.
void capture_frame(Viewer *viewer);

// Saves what there is of a clip, before the window closes.
void capture_finish(Viewer *viewer);

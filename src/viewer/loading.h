// A new stage is built whole and swapped in between frames. After a failure the old one stays.
#pragma once

#include "viewer/viewer.h"

// Loads the plan's request, as soon as any earlier load has ended.
void viewer_load(Viewer *viewer, LoadCause cause);
// Once a turn of the loop: notices changed files, uploads for a moment, and swaps the stage.
void viewer_advance_loading(Viewer *viewer);
// Gives the bar and the window the name of what is on show.
void viewer_name_subject(Viewer *viewer);

// The ways in which the user comes to see something else: stepping, dropping, and the grid.
#pragma once

#include "viewer/viewer.h"

// What the command line asks for.
void open_first(Viewer *viewer);
void open_dropped(Viewer *viewer, const Event *event);
// One image, in place of the subject.
void open_file(Viewer *viewer, const char *path);
// The tile that the user has opened in the grid, if there is one.
void open_chosen_tile(Viewer *viewer);

void step_image(Viewer *viewer, int32_t direction);
void step_example(Viewer *viewer, int32_t direction);

// With `textures`, the scene's own.
void show_grid(Viewer *viewer, bool textures);
// Back to the stage, or else to the chosen tile.
void leave_grid(Viewer *viewer);

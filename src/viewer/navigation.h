// Joins the controls to the stage: what they see, where F and Home lead, and what they follow.
#pragma once

#include "viewer/viewer.h"

// The controls' SightFunction. Its context is the Viewer.
SightFunction navigation_sight;

// Both glide there. In a flat view they fit the whole into the window.
void navigation_frame_subject(Viewer *viewer);
void navigation_go_home(Viewer *viewer);
// Jumps there, for a stage that has just come.
void navigation_start_at_home(Viewer *viewer);

// Moves the scene's time on, and the camera with an object that it follows.
void navigation_set_time(Viewer *viewer, double time);

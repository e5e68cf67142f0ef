// What the window tells a newcomer unasked: how to move, and how to see pixel art sharp.
#pragma once

#include "viewer/viewer.h"

// Once a turn of the loop, with a stage.
void advice_update(Viewer *viewer, int64_t now);

// Offers to show dropped files as materials.
#pragma once

#include "viewer/viewer.h"

// Once a turn of the loop. Asks when the files have loaded, if some are maps of one material.
void offer_update(Viewer *viewer);

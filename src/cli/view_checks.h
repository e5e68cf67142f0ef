// What no single option of the view can tell, and what is best found before any work is done.
#pragma once

#include "cli/view_options.h"

// Also settles the plan's clip.
bool view_check(ViewSettings *settings, Arguments arguments, Error *error);
// What showing a new terrain would find only with a display, or not at all.
bool view_check_new_terrain(const ViewPlan *plan, Error *error);

// The view in a window.
#pragma once

#include "ui/tally.h"

// Opens the window, and returns when it is closed.
bool view_in_window(const ViewPlan *plan, ViewResult *result, Error *error);

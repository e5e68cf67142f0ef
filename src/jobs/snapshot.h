// The view with no window: --output and --explain.
#pragma once

#include "ui/tally.h"

// Makes an OpenGL context of its own.
bool view_headless(const ViewPlan *plan, ViewResult *result, Error *error);

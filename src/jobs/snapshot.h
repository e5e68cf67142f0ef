// The view with no window: --output, --record and --explain.
#pragma once

#include "ui/tally.h"

// Makes an OpenGL context of its own. Refuses to replace a file of the scene or of a folder; the
// caller sees to those that the plan itself names.
bool view_headless(const ViewPlan *plan, ViewResult *result, Error *error);

// The state of the window as text.
#pragma once

#include "stage/shot.h"

// A command line, quoted for a POSIX shell, that shows the same. Free it with g_free.
// `set` is the texture set that is shown alone, or NULL.
char *command_line_for(const ViewPlan *plan, const Shot *shot, const TextureSet *set);

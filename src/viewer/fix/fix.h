// The tool that lists what `check` finds in the open file, previews a cure, and exports.
#pragma once

#include "viewer/tool.h"

extern const Tool FIX_TOOL;

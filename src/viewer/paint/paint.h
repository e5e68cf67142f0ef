// Painting a terrain in the window, and flipping it between live and baked.
#pragma once

#include "viewer/tool.h"

extern const Tool PAINT_TOOL;

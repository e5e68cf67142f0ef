// The tool of the image view: its keys, its numbers, and two files held against each other.
#pragma once

#include "viewer/tool.h"

extern const Tool INSPECT_TOOL;

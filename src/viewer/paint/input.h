// The painting tool's keys and pointer, as tool.h asks for them.
#pragma once

#include "viewer/tool.h"

bool paint_takes_key(void *self, const Event *event);
PointerUse paint_takes_pointer(void *self, const Event *event);

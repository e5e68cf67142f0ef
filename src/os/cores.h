// How many cores this process may use.
#pragma once

#include <stddef.h>

size_t cores_allowed(void);

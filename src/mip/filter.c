#include "mip/filter.h"

#include <stddef.h>

const char *const MIP_FILTER_NAMES[] = {"box", "kaiser", "lanczos", "driver", NULL};
const char *const WRAP_NAMES[] = {"repeat", "mirror", "clamp", "border", "mirror-once", NULL};

// A rectangle of pixels or texels. Whoever takes one says where its origin is.
#pragma once

#include <stdint.h>

typedef struct Rect {
    int32_t x, y, width, height;
} Rect;

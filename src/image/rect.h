// A rectangle of pixels or texels. Whoever takes one says where its origin is.
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct Rect {
    int32_t x, y, width, height;
} Rect;

// The smallest that holds the rectangle, which may be empty, and one more pixel.
static inline Rect rect_with_pixel(Rect rect, int32_t x, int32_t y) {
    if (rect.width == 0) {
        return (Rect){x, y, 1, 1};
    }
    const int32_t left = MIN(rect.x, x), top = MIN(rect.y, y);
    return (Rect){left, top, MAX(rect.x + rect.width, x + 1) - left,
                  MAX(rect.y + rect.height, y + 1) - top};
}

// A rectangle of pixels or texels. Whoever takes one says where its origin is.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Rect {
    int32_t x, y, width, height;
} Rect;

static inline bool rect_is_empty(Rect rect) {
    return rect.width <= 0 || rect.height <= 0;
}

static inline Rect rect_union(Rect a, Rect b) {
    if (rect_is_empty(a) || rect_is_empty(b)) {
        return rect_is_empty(a) ? b : a;
    }
    const int32_t x = MIN(a.x, b.x), y = MIN(a.y, b.y);
    return (Rect){x, y, MAX(a.x + a.width, b.x + b.width) - x,
                  MAX(a.y + a.height, b.y + b.height) - y};
}

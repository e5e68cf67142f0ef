// What to draw, and in which order.
#pragma once

#include <stdint.h>

typedef struct DrawKey {
    uint32_t order;
    uint32_t item;
} DrawKey;

// Stable, and allocates nothing. `spare` is scratch space of the same size.
void draw_keys_sort(DrawKey *keys, DrawKey *spare, uint32_t count);

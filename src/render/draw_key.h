// What to draw, and in which order.
#pragma once

#include <stdint.h>
#include <string.h>

typedef struct DrawKey {
    uint32_t order;
    uint32_t item;
} DrawKey;

// Bits that sort as the float does.
static inline uint32_t sortable_bits(float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 ? ~bits : bits | 1U << 31;
}

// Stable, and allocates nothing. `spare` is scratch space of the same size.
void draw_keys_sort(DrawKey *keys, DrawKey *spare, uint32_t count);

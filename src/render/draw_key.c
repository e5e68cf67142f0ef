#include "render/draw_key.h"

static void sort_by_byte(const DrawKey *from, DrawKey *to, uint32_t count, uint32_t shift) {
    uint32_t starts[257] = {0};
    for (uint32_t i = 0; i < count; i++) {
        starts[(from[i].order >> shift & 255) + 1]++;
    }
    for (uint32_t digit = 0; digit < 256; digit++) {
        starts[digit + 1] += starts[digit];
    }
    for (uint32_t i = 0; i < count; i++) {
        to[starts[from[i].order >> shift & 255]++] = from[i];
    }
}

void draw_keys_sort(DrawKey *keys, DrawKey *spare, uint32_t count) {
    for (uint32_t shift = 0; shift < 32 && count > 1; shift += 16) {
        sort_by_byte(keys, spare, count, shift);
        sort_by_byte(spare, keys, count, shift + 8);
    }
}

// The fonts that the user has installed, through fontconfig. For one thread.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct SystemFont {
    const char *path; // interned
    int32_t index;    // in a collection
} SystemFont;

// The best font that has the character, after passing over `skipped` of them. The first call reads
// the system's list.
bool system_font_find(uint32_t character, uint32_t skipped, SystemFont *font);

// The fonts that the user has installed. For one thread.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct SystemFont {
    const char *path; // interned
    int32_t index;    // in a collection
} SystemFont;

// The best font that may have the character, after passing over `skipped` of them. Its file may be
// missing.
bool system_font_find(uint32_t character, uint32_t skipped, SystemFont *font);

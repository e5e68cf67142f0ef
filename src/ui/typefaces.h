// Which font file draws which character: our own font, or else one of the system's.
#pragma once

#include "base/error.h"

#include <stb_truetype.h>
#include <stdint.h>

typedef struct Typeface {
    const char *path; // interned
    int32_t index;    // in a collection
    GMappedFile *file;
    stbtt_fontinfo info;
} Typeface;

typedef struct Typefaces Typefaces;

Typefaces *typefaces_create(Error *error);
void typefaces_destroy(Typefaces *typefaces);

// Our own font if no other has it either; that draws a box.
const Typeface *typefaces_find(Typefaces *typefaces, gunichar character);

// The next character of a user's text. Bytes that aren't UTF-8 and control characters give U+FFFD.
gunichar take_character(const char **text);

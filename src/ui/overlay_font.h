// The overlay's font: glyphs are rasterised when first used, into one texture.
#pragma once

#include "gpu/texture.h"

enum { FONT_ATLAS_SIDE = 1024 };

typedef struct Glyph {
    Rect place;        // in the atlas
    int32_t left, top; // of its bitmap, from the pen on the baseline
} Glyph;

typedef struct Font Font;

Font *font_create(Error *error);
void font_destroy(Font *font);

// `size` is the em, in pixels.
float font_advance(const Font *font, gunichar character, uint32_t size);
Glyph font_glyph(Font *font, gunichar character, uint32_t size);

// Uploads new glyphs, and returns the atlas for one draw: a full one then starts again.
const Texture *font_atlas(Font *font);

// The widgets' fonts. Dear ImGui rasterises glyphs ahead of time, so this notes each new character
// that a text has, and builds the atlas again between two frames.
#pragma once

#include "gpu/texture.h"

typedef enum GuiFont { GUI_FONT_USUAL, GUI_FONT_SMALL } GuiFont;

typedef struct GuiFonts GuiFonts;

GuiFonts *gui_fonts_create(Error *error);
void gui_fonts_destroy(GuiFonts *fonts);

void gui_fonts_note(GuiFonts *fonts, gunichar character);
// Does nothing unless a new character has been noted, or the scale has changed.
bool gui_fonts_update(GuiFonts *fonts, float scale, Error *error);

// White, with the coverage as its alpha.
const Texture *gui_fonts_atlas(const GuiFonts *fonts);

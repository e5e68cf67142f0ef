// The stored numbers of the texels that --explain names.
#pragma once

#include "ui/canvas.h"

// Explains a pixel of any view, and reads its files again for their values.
bool pixel_explain_fully(const Canvas *canvas, const Stage *stage, const Shot *shot, uint32_t x,
                         uint32_t y, PixelReport *report, Error *error);

// The words that belong to a picture, in a window or not: the names of compared variants, the
// legend of the mip view and the numbers of the levels. Each is left out where it doesn't fit.
#pragma once

#include "ui/canvas.h"

// How much of the frame's bottom they may take.
#define LABELS_HEIGHT 80.0F

// Draws nothing, and needs no font, for a plain picture.
bool labels_draw(Canvas *canvas, const Stage *stage, const Shot *shot, Error *error);

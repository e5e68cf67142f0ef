// The stored numbers of the texels that --explain names.
#pragma once

#include "ui/canvas.h"

// Explains a pixel of any view, and reads its files again for their values. One that cannot be read
// whole, as where it was shown smaller to fit, gets a warning and no value.
bool pixel_explain_fully(const Canvas *canvas, const Stage *stage, const Shot *shot,
                         const ViewPlan *plan, PixelReport *report, Error *error);

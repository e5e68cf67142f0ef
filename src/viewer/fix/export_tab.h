// The export's settings and its buttons, in the panel. All need an open image.
#pragma once

#include "viewer/fix/fixer.h"

void export_lay_out_tab(Fixer *fixer, Gui *gui);
// Its switch, and what it says of the result.
void export_lay_out_preview(Fixer *fixer, Gui *gui);
// The buttons, and where the last export went.
void export_lay_out_footer(Fixer *fixer, Gui *gui);

// The open file's findings, in the panel.
#pragma once

#include "viewer/fix/fixer.h"

// All of them, and what there is to say of the chosen one.
void findings_lay_out_tab(Fixer *fixer, Gui *gui);
// The first few, for under the other tabs.
void findings_lay_out_footer(Fixer *fixer, Gui *gui);

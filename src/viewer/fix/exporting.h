// Writing the fixer's recipe, with a question first if that would replace a file.
#pragma once

#include "viewer/fix/fixer.h"

// Both need a recipe that is not behind.
void exporting_begin(Fixer *fixer);
void exporting_copy_command(Fixer *fixer);

// Once a turn of the loop: says how an export has ended.
void exporting_advance(Fixer *fixer);
// Before the window closes, it is let finish.
void exporting_finish(Fixer *fixer);

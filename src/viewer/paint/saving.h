// Saving strokes, and the questions that keep anyone's work from being lost on the way.
#pragma once

#include "viewer/paint/painter.h"

// Saves, or asks what to do instead.
void saving_save(Painter *painter);
// Asks what becomes of the unsaved strokes before the stage gives way to `next`, or with NULL
// before the window closes. That goes ahead once they are saved or given up.
void saving_ask_before(Painter *painter, const Stage *next);

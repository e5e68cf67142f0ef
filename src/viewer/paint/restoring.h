// Offers the strokes that an earlier window left in a recovery copy. A copy goes only when the user
// has said what becomes of it.
#pragma once

#include "viewer/paint/painter.h"

// Asks about each copy in turn, if the stage's terrain is new to this window.
void restoring_offer(Painter *painter);
// Ends an offer that is still open, and leaves its copies for the next.
void restoring_withdraw(Painter *painter);

// The list of settings at the window's top right: where its rows lie, and how they are drawn.
#pragma once

#include "ui/overlay.h"
#include "ui/panel_rows.h"

// Zeroed at first.
typedef struct Panel {
    bool open;
    PanelRows rows;
    uint32_t first_shown; // in a window too low for all
} Panel;

// `frame` is the window and (x, y) the cursor, in the overlay's units.
void panel_draw(const Panel *panel, Overlay *overlay, Box frame, float x, float y);
Box panel_box(const Panel *panel, Box frame);
// The title, which a click opens or closes.
Box panel_title_box(const Panel *panel, Box frame);
// NULL on the title, and outside.
const PanelRow *panel_row_at(const Panel *panel, Box frame, float x, float y);
void panel_scroll(Panel *panel, Box frame, int32_t rows);

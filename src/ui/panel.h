// The panel at the window's right: its tabs, and the settings that the first of them lists.
#pragma once

#include "ui/gui/gui.h"
#include "ui/panel_rows.h"

typedef enum PanelTab { TAB_VIEW, TAB_FIX, TAB_EXPORT, TAB_PAINT, TAB_COUNT } PanelTab;

// Zeroed at first.
typedef struct Panel {
    bool open;
    bool was_chosen; // the user has opened or closed it, and so it is left that way
    bool shows_idle_rows;
    PanelTab tab;
    PanelRows rows;
    float footer_height; // as it was last laid out
} Panel;

// Between these two go the tab's widgets, which scroll. The footer's follow, and then panel_end.
void panel_begin(Panel *panel, Gui *gui, Box box, bool can_paint);
void panel_begin_footer(const Panel *panel, Gui *gui, Box box);
void panel_end(Panel *panel, Gui *gui);

typedef struct RowChange {
    const PanelRow *row; // NULL for none
    char value[G_ASCII_DTOSTR_BUF_SIZE];
    bool resets;
} RowChange;

RowChange panel_lay_out_rows(Panel *panel, Gui *gui);

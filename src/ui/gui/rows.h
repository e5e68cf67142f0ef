// The panel's rows: a label, a widget for its value, and the cap of its key.
#pragma once

#include "ui/gui/widgets.h"

typedef struct GuiRow {
    const char *label, *hint;
    const char *key; // may be NULL
    bool is_changed; // it is amber, and a click on its label resets it
    bool is_disabled;
} GuiRow;

typedef enum RowEdit { ROW_UNTOUCHED, ROW_SET, ROW_RESET } RowEdit;

// As gui_choice.
RowEdit row_choice(Gui *gui, GuiRow row, const char *const *names, int32_t *index,
                   const char *shown);
RowEdit row_switch(Gui *gui, GuiRow row, bool *value, const char *beside);

RowEdit row_slider(Gui *gui, GuiRow row, Slide slide, float *value);
// It is set when the field is left.
RowEdit row_text(Gui *gui, GuiRow row, char *text, size_t size);
// Buttons side by side, for a few short names.
RowEdit row_segments(Gui *gui, GuiRow row, const char *const *names, int32_t *index);

void row_fact(Gui *gui, const char *label, const char *value);
void row_heading(Gui *gui, const char *title);
// Buttons that share a line equally. Returns the index of the one that was pressed, or -1.
int32_t row_buttons(Gui *gui, const GuiButton *buttons, uint32_t count);

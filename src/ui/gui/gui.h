// The widgets of the window, on Dear ImGui. There is one Gui.
//
// A pass goes through all the widgets, which then act on the input and lay themselves out. It
// draws nothing and takes a fraction of a millisecond, so the window makes one for each event, in
// order, and draws only when a pass has come out differently.
#pragma once

#include "platform/window.h"
#include "ui/gui/draw.h"
#include "ui/gui/fonts.h"
#include "ui/overlay.h"

typedef struct Gui {
    GuiFonts *fonts;
    GuiDrawer *drawer;
    WindowSize size;
    int64_t passed_at;
    uint32_t held_buttons;
    bool closes_popups; // in the next pass
    bool has_popup;
    // What the widget under the pointer is for, as of this pass and of the one before.
    char hint[256], last_hint[256];
} Gui;

// The programs and the window must outlive it.
Gui *gui_create(Programs *programs, Window *window, Error *error);
void gui_destroy(Gui *gui);

// For the next pass. A key counts as pressed for that one pass.
void gui_feed(Gui *gui, const Event *event);

bool gui_begin_pass(Gui *gui, WindowSize size, Error *error);
void gui_end_pass(Gui *gui);
// Whether the last pass looks other than what was last drawn. Call it before gui_draw.
bool gui_has_changed(Gui *gui);
bool gui_draw(Gui *gui, const Target *target, Error *error);

// As of the last pass.
bool gui_has_pointer(void);
bool gui_takes_text(void);

// The whole window, in the overlay's units, as all sizes of widgets are.
Box gui_box(const Gui *gui);

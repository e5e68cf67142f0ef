// The two lists of what the keys do: the menu, which does the same, and the card that H opens.
#pragma once

#include "ui/gui/gui.h"
#include "ui/keys.h"

// A click on an entry is a press of its key.
typedef struct MenuEntry {
    const char *label; // with no action, the title of the entries that follow
    Action action;
    uint32_t index; // of the key in the action's row
    bool shift;
    uint32_t needs; // bits of Situation, of which one must hold; 0 for none
} MenuEntry;

extern const MenuEntry MENU[];
extern const size_t MENU_COUNT;

// Its button, and the menu while that is open. Returns whether `press` has been set.
bool menu_lay_out(Gui *gui, uint32_t situation, Event *press);
// Returns whether the user has clicked beside it.
bool key_list_lay_out(Gui *gui, uint32_t situation);

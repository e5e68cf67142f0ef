#include "ui/menu.h"

#include "ui/gui/widgets.h"
#include "ui/theme.h"

// clang-format off
const MenuEntry MENU[] = {
    {.label = "Files"},
    {"Browse, or go back", ACTION_BROWSE, .needs = 0},
    {"Browse this model's textures", ACTION_BROWSE, .shift = true, .needs = IN_STAGE},
    {"Find by name", ACTION_FILTER, .needs = 0},
    {"Previous", ACTION_STEP_IMAGE, 0, .needs = IN_STAGE},
    {"Next", ACTION_STEP_IMAGE, 1, .needs = IN_STAGE},
    {"Previous example", ACTION_STEP_EXAMPLE, .shift = true, .needs = IN_STAGE},
    {"Next example", ACTION_STEP_EXAMPLE, .needs = IN_STAGE},

    {.label = "View"},
    {"The image, or the object", ACTION_INSPECT, .needs = IN_STAGE},
    {"Fit to the window", ACTION_FRAME_SUBJECT, .needs = IN_STAGE},
    {"The scene's camera", ACTION_HOME, .needs = IN_SCENE},
    {"Pause, or go on", ACTION_PAUSE, .needs = IN_STAGE},
    {"More exposure", ACTION_STEP_EXPOSURE, 0, .needs = IN_STAGE},
    {"Less exposure", ACTION_STEP_EXPOSURE, 1, .needs = IN_STAGE},
    {"Reset the settings", ACTION_RESET, .needs = IN_STAGE},
    {"Panel", ACTION_PANEL, .needs = IN_STAGE},
    {"Full screen", ACTION_FULL_SCREEN, .needs = 0},

    {.label = "Image"},
    {"One texel a pixel", ACTION_ACTUAL_SIZE, .needs = IN_IMAGE},
    {"Larger level", ACTION_STEP_LEVEL, 0, .needs = IN_IMAGE},
    {"Smaller level", ACTION_STEP_LEVEL, 1, .needs = IN_IMAGE},
    {"Previous face or layer", ACTION_STEP_SURFACE, 0, .needs = IN_IMAGE},
    {"Next face or layer", ACTION_STEP_SURFACE, 1, .needs = IN_IMAGE},
    {"All levels, faces or layers", ACTION_UNFOLD, .needs = IN_IMAGE},
    {"Colour without alpha", ACTION_CHANNEL, 0, .needs = IN_IMAGE},
    {"Red", ACTION_CHANNEL, 1, .needs = IN_IMAGE},
    {"Green", ACTION_CHANNEL, 2, .needs = IN_IMAGE},
    {"Blue", ACTION_CHANNEL, 3, .needs = IN_IMAGE},
    {"Alpha", ACTION_CHANNEL, 4, .needs = IN_IMAGE},
    {"Flip to the other file", ACTION_FLIP, .needs = IN_IMAGE},
    {"Their difference", ACTION_DIFFERENCE, .needs = IN_IMAGE},

    {.label = "Fix and save"},
    {"Next finding", ACTION_STEP_FINDING, .needs = IN_STAGE},
    {"Export", ACTION_EXPORT, .needs = IN_STAGE},
    {"Copy the export as a command", ACTION_EXPORT, .shift = true, .needs = IN_STAGE},
    {"Copy the view as a command", ACTION_COPY_COMMAND, .needs = 0},
    {"Screenshot", ACTION_SCREENSHOT, .needs = 0},
    {"Record a clip, or stop", ACTION_RECORD, .needs = IN_STAGE},
    {"Record a turntable", ACTION_RECORD, .shift = true, .needs = IN_STAGE},

    {.label = "Terrain"},
    {"Paint, or stop", ACTION_PAINT, .needs = ON_TERRAIN},
    {"Auto-paint", ACTION_AUTO_PAINT, .needs = ON_TERRAIN},
    {"Undo", ACTION_UNDO_REDO, 0, .needs = ON_TERRAIN},
    {"Redo", ACTION_UNDO_REDO, 1, .needs = ON_TERRAIN},
    {"Save the strokes", ACTION_SAVE, .needs = ON_TERRAIN},
    {"Live or baked", ACTION_FLIP_BAKED, .needs = ON_TERRAIN},
    {"The bake's next size", ACTION_FLIP_BAKED, .shift = true, .needs = ON_TERRAIN},

    {.label = ""},
    {"Keys and mouse", ACTION_LIST_KEYS, .needs = 0},
    {"Quit", ACTION_QUIT, .needs = 0},
};
// clang-format on
const size_t MENU_COUNT = G_N_ELEMENTS(MENU);

static bool add_entries(Gui *gui, const MenuEntry *entry, uint32_t situation, Event *press) {
    bool is_pressed = false;
    for (; entry < MENU + MENU_COUNT && entry->action; entry++) {
        char keys[sizeof(KeyLabel) + 16];
        g_snprintf(
            keys, sizeof keys, "    %s",
            (entry->shift ? keys_shifted_label : keys_label)(entry->action, entry->index).text);
        if (imgui_menu_item(entry->label, gui_shown(gui, keys, 0).text,
                            !entry->needs || entry->needs & situation)) {
            *press = keys_press(entry->action, entry->index, entry->shift);
            is_pressed = true;
        }
    }
    return is_pressed;
}

bool menu_lay_out(Gui *gui, uint32_t situation, Event *press) {
    const Box place = gui_room(gui);
    if (gui_button(gui, (GuiButton){.label = "Menu", .look = LOOK_FLAT})) {
        imgui_open_popup("menu",
                         (ImguiPair){gui_pixels(gui, place.x), gui_pixels(gui, THEME_BAR_HEIGHT)});
    }
    if (!imgui_begin_popup("menu")) {
        return false;
    }
    gui_heed_escape(gui);
    bool is_pressed = false;
    for (const MenuEntry *title = MENU; title < MENU + MENU_COUNT; title++) {
        if (!title->action && !title->label[0]) {
            imgui_separator();
            is_pressed |= add_entries(gui, title + 1, situation, press);
        } else if (!title->action && imgui_begin_menu(title->label)) {
            is_pressed |= add_entries(gui, title + 1, situation, press);
            imgui_end_menu();
        }
    }
    imgui_end_popup();
    return is_pressed;
}

bool key_list_lay_out(Gui *gui, uint32_t situation) {
    const float line = 18, column = 160;
    const bool is_dismissed = gui_begin_dialog(gui, "keys", 480);
    const Box room = gui_room(gui);
    float y = room.y;
    for (const KeyRow *row = KEY_ROWS; row < KEY_ROWS + KEY_ROW_COUNT; row++) {
        if (row->help && (!row->listed || row->listed & situation)) {
            gui_draw_text(gui, room.x + column - 12, y + line / 2, THEME_ACCENT, ALIGN_RIGHT, 0,
                          keys_row_label(row).text);
            gui_draw_text(gui, room.x + column, y + line / 2, THEME_TEXT, ALIGN_LEFT,
                          room.width - column, row->help);
            y += line;
        }
    }
    gui_space(gui, y - room.y);
    gui_end();
    return is_dismissed;
}

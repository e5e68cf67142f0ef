#include "ui/gui/rows.h"

#include "ui/theme.h"

#include <string.h>

#define LABEL_WIDTH 106.0F
#define KEY_ROOM (THEME_KEY_WIDTH + 8)

// A longer key is named in the hint.
static bool has_cap(GuiRow row) {
    return row.key && g_utf8_strlen(row.key, -1) <= 2;
}

// Leaves the cursor at the widget, and `width` gets the room for that.
static RowEdit begin_row(Gui *gui, GuiRow row, float *width) {
    const Box box = gui_room(gui);
    const float middle = box.y + gui_field_height(gui) / 2;
    imgui_push_id(row.label);
    imgui_begin_disabled(row.is_disabled);
    const bool is_clicked =
        imgui_hotspot("label", (ImguiPair){gui_pixels(gui, LABEL_WIDTH - 6), imgui_frame_height()});
    gui_hint(gui, row.is_changed ? "Click the label to reset it" : row.hint, NULL);
    gui_draw_text(gui, box.x, middle, row.is_changed ? THEME_ACCENT : THEME_DIM, ALIGN_LEFT,
                  LABEL_WIDTH - 2, row.label);
    if (has_cap(row)) {
        gui_draw_key(gui, box.x + box.width, middle, row.key);
    }
    gui_same_line();
    *width = box.width - LABEL_WIDTH - KEY_ROOM;
    return is_clicked && row.is_changed ? ROW_RESET : ROW_UNTOUCHED;
}

static RowEdit end_row(Gui *gui, GuiRow row, RowEdit edit, bool is_set) {
    gui_hint(gui, row.hint, has_cap(row) ? NULL : row.key);
    imgui_end_disabled();
    imgui_pop_id();
    return is_set ? ROW_SET : edit;
}

RowEdit row_choice(Gui *gui, GuiRow row, const char *const *names, int32_t *index,
                   const char *shown) {
    float width = 0;
    const RowEdit edit = begin_row(gui, row, &width);
    return end_row(gui, row, edit, gui_choice(gui, "value", width, names, index, shown));
}

RowEdit row_switch(Gui *gui, GuiRow row, bool *value, const char *beside) {
    float width = 0;
    const RowEdit edit = begin_row(gui, row, &width);
    const Box box = gui_room(gui);
    const float used = gui_field_height(gui) + 6;
    if (beside) {
        gui_draw_text(gui, box.x + used, box.y + gui_field_height(gui) / 2, THEME_TEXT, ALIGN_LEFT,
                      (has_cap(row) ? width : box.width) - used, beside);
    }
    return end_row(gui, row, edit, imgui_checkbox("##", value));
}

RowEdit row_slider(Gui *gui, GuiRow row, Slide slide, float *value) {
    float width = 0;
    const RowEdit edit = begin_row(gui, row, &width);
    return end_row(gui, row, edit, gui_slider(gui, "value", width, slide, value));
}

RowEdit row_text(Gui *gui, GuiRow row, char *text, size_t size) {
    float width = 0;
    const RowEdit edit = begin_row(gui, row, &width);
    gui_input(gui, "value", width + KEY_ROOM, "", text, size, false);
    return end_row(gui, row, edit, imgui_was_edited());
}

RowEdit row_segments(Gui *gui, GuiRow row, const char *const *names, int32_t *index) {
    const float gap = 3, padding = 14;
    const Box box = gui_room(gui);
    float wanted = -gap;
    for (int32_t i = 0; names[i]; i++) {
        wanted += gui_text_width(gui, names[i]) + padding + gap;
    }
    const float spare = (box.width - wanted) / (float)g_strv_length((char **)names);
    RowEdit edit = ROW_UNTOUCHED;
    float x = box.x;
    imgui_push_id(row.label);
    for (int32_t i = 0; names[i]; i++) {
        const float width = gui_text_width(gui, names[i]) + padding + spare;
        gui_move_to(gui, x, box.y);
        if (gui_button(gui, (GuiButton){names[i], row.hint, row.key,
                                        i == *index ? LOOK_CHOSEN : LOOK_FIELD, width,
                                        row.is_disabled})) {
            *index = i;
            edit = ROW_SET;
        }
        x += width + gap;
    }
    imgui_pop_id();
    return edit;
}

void row_fact(Gui *gui, const char *label, const char *value) {
    const Box box = gui_room(gui);
    gui_line(gui, THEME_DIM, label);
    gui_move_to(gui, box.x + LABEL_WIDTH, box.y);
    gui_paragraph(gui, THEME_TEXT, value, 0);
}

void row_heading(Gui *gui, const char *title) {
    const float height = 22;
    const Box box = gui_room(gui);
    const float y = box.y + height - 8;
    gui_draw_small_text(gui, box.x, y, THEME_FAINT, ALIGN_LEFT, title);
    imgui_push_font(GUI_FONT_SMALL);
    const float used = gui_text_width(gui, title) + 8;
    imgui_pop_font();
    gui_draw_box(gui, (Box){box.x + used, y, box.width - used, 1}, 0, THEME_RAISED);
    gui_space(gui, height);
}

int32_t row_buttons(Gui *gui, const GuiButton *buttons, uint32_t count) {
    const float gap = 6;
    const Box box = gui_room(gui);
    const float width = (box.width + gap) / (float)count - gap;
    int32_t pressed = -1;
    for (uint32_t i = 0; i < count; i++) {
        GuiButton button = buttons[i];
        button.width = width;
        gui_move_to(gui, box.x + (float)i * (width + gap), box.y);
        pressed = gui_button(gui, button) ? (int32_t)i : pressed;
    }
    return pressed;
}

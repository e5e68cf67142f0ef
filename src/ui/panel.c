#include "ui/panel.h"

#include "ui/gui/rows.h"
#include "ui/theme.h"

#define PADDING 12.0F
#define FOOTER_PADDING 7.0F
#define TABS_HEIGHT 34.0F

static const struct {
    const char *name, *hint;
} TABS[TAB_COUNT] = {{"View", "How it is shown, and what the file holds"},
                     {"Fix", "What check finds in the open file, and the cures"},
                     {"Export", "Write what is on show as a file, as convert would"},
                     {"Paint", "The terrain's layers and the brush"}};

static void add_tabs(Panel *panel, Gui *gui, Box box, uint32_t count) {
    const float width = (box.width - 2 * PADDING) / (float)count;
    gui_draw_box(gui, (Box){box.x, box.y + TABS_HEIGHT - 1, box.width, 1}, 0, THEME_RAISED);
    for (PanelTab tab = 0; tab < count; tab++) {
        const float x = box.x + PADDING + width * (float)tab;
        gui_move_to(gui, x, box.y);
        if (imgui_hotspot(TABS[tab].name,
                          (ImguiPair){gui_pixels(gui, width), gui_pixels(gui, TABS_HEIGHT)})) {
            panel->tab = tab;
        }
        gui_hint(gui, TABS[tab].hint, NULL);
        const bool is_lit = tab == panel->tab || imgui_is_hovered();
        gui_draw_text(gui, x + width / 2, box.y + TABS_HEIGHT / 2, is_lit ? THEME_TEXT : THEME_DIM,
                      ALIGN_CENTER, width, TABS[tab].name);
        if (tab == panel->tab) {
            gui_draw_box(gui, (Box){x + 6, box.y + TABS_HEIGHT - 2, width - 12, 2}, 0,
                         THEME_ACCENT);
        }
    }
}

// In a low window the footer gives way.
static float footer_height(const Panel *panel, Box box) {
    return fminf(panel->footer_height, box.height / 3);
}

void panel_begin(Panel *panel, Gui *gui, Box box, bool can_paint) {
    panel->tab = panel->tab == TAB_PAINT && !can_paint ? TAB_VIEW : panel->tab;
    box.height -= footer_height(panel, box);
    gui_begin_area(gui, "panel", box, 0, 0, THEME_BAR);
    gui_draw_box(gui, (Box){box.x, box.y, 1, box.height}, 0, THEME_RAISED);
    add_tabs(panel, gui, box, can_paint ? TAB_COUNT : TAB_PAINT);
    gui_move_to(gui, box.x, box.y + TABS_HEIGHT);
    imgui_begin_child(TABS[panel->tab].name,
                      (ImguiPair){gui_pixels(gui, PADDING), gui_pixels(gui, FOOTER_PADDING)});
}

void panel_begin_footer(const Panel *panel, Gui *gui, Box box) {
    imgui_end_child();
    gui_end();
    const float height = footer_height(panel, box);
    const Box footer = {box.x, box.y + box.height - height, box.width, height};
    gui_begin_area(gui, "footer", footer, PADDING, FOOTER_PADDING, THEME_BAR);
    gui_draw_box(gui, (Box){footer.x, footer.y, 1, footer.height}, 0, THEME_RAISED);
    gui_draw_box(gui, (Box){footer.x, footer.y, footer.width, 1}, 0, THEME_RAISED);
}

void panel_end(Panel *panel, Gui *gui) {
    const float used = imgui_content_height() / gui->size.scale;
    panel->footer_height = used > 0 ? ceilf(used) - THEME_ROW_GAP + 2 * FOOTER_PADDING : 0;
    gui_end();
}

static RowEdit add_slider(Gui *gui, GuiRow look, const PanelRow *row, RowChange *change) {
    char *end = NULL;
    float value = (float)g_ascii_strtod(row->value, &end);
    Slide slide = row->range;
    slide.shown = *end ? row->value : NULL; // such as "mixed", or a tiling of "2,3"
    const RowEdit edit = row_slider(gui, look, slide, &value);
    g_ascii_formatd(change->value, sizeof change->value, "%.5g", value);
    return edit;
}

static RowEdit add_widget(Gui *gui, GuiRow look, const PanelRow *row, RowChange *change) {
    if (row->range.step > 0) {
        return add_slider(gui, look, row, change);
    }
    const bool is_map = row->action == ACTION_STEP_MAP;
    if (is_map || g_str_equal(row->steps[0], "on")) {
        bool is_on = is_map ? !row->changed : !g_str_equal(row->value, "off");
        const bool is_plain = g_str_equal(row->value, "on") || g_str_equal(row->value, "off");
        const RowEdit edit = row_switch(gui, look, &is_on, is_plain ? NULL : row->value);
        g_strlcpy(change->value, is_on ? "on" : "off", sizeof change->value);
        return edit;
    }
    int32_t index = -1;
    for (int32_t i = 0; row->steps[i]; i++) {
        index = g_str_equal(row->steps[i], row->value) ? i : index;
    }
    const RowEdit edit = row_choice(gui, look, row->steps, &index, row->value);
    g_strlcpy(change->value, index >= 0 ? row->steps[index] : "", sizeof change->value);
    return edit;
}

static void add_row(Gui *gui, const PanelRow *row, RowChange *result) {
    const KeyRow *keys = row->setting ? NULL : keys_row(row->action);
    KeyLabel key = keys ? keys_row_label(keys) : (KeyLabel){0};
    key.text[0] = row->setting ? row->setting->hot_key : key.text[0];
    const GuiRow look = {row->label, row->hint, key.text[0] ? key.text : NULL, row->changed,
                         row->locked};
    RowChange change = {.row = row};
    const RowEdit edit = add_widget(gui, look, row, &change);
    change.resets = edit == ROW_RESET;
    *result = edit == ROW_UNTOUCHED ? *result : change;
}

RowChange panel_lay_out_rows(Panel *panel, Gui *gui) {
    const PanelRows *rows = &panel->rows;
    RowChange change = {0};
    for (RowTask task = 0; task < TASK_COUNT; task++) {
        bool has_title = false;
        for (const PanelRow *row = rows->items; row < rows->items + rows->count; row++) {
            // What the user has set on a material stays in sight, to be found and reset.
            const bool is_shown =
                !row->is_idle || panel->shows_idle_rows || (row->changed && row->setting);
            if (row->task != task || !is_shown) {
                continue;
            }
            if (!has_title) {
                row_heading(gui, TASK_TITLES[task]);
                has_title = true;
            }
            add_row(gui, row, &change);
        }
    }
    gui_space(gui, 4);
    row_switch(gui,
               (GuiRow){.label = "all rows", .hint = "Also the settings that change nothing here"},
               &panel->shows_idle_rows, NULL);
    return change;
}

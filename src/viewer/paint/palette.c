#include "viewer/paint/palette.h"

#include "ui/gui/rows.h"
#include "ui/theme.h"
#include "viewer/paint/input.h"

#include <string.h>

#define CARD_WIDTH 250.0F
#define FOLDED_WIDTH 180.0F
#define CARD_TOP 92.0F // under the caption

static void press(Painter *painter, Action action, uint32_t index) {
    const Event event = keys_press(action, index, false);
    paint_takes_key(painter, &event);
    painter->host->needs_frame = true;
}

static bool add_line(Gui *gui, const char *text, KeyLabel key, bool is_chosen) {
    Box box;
    const bool is_clicked =
        gui_list_row(gui, key.text, THEME_LINE - THEME_ROW_GAP + 2, is_chosen, &box);
    const float middle = box.y + box.height / 2;
    const float cap = gui_draw_key(gui, box.x + box.width - 2, middle, key.text);
    gui_draw_text(gui, box.x + 6, middle, is_chosen ? THEME_ACCENT : THEME_TEXT, ALIGN_LEFT,
                  box.width - cap - 14, text);
    return is_clicked;
}

static void add_brush(Painter *painter, Gui *gui) {
    const float *size = painter_maps(painter)->terrain.size;
    const float most = MAX(size[0], size[1]);
    Brush *brush = &painter->brush;
    float width = 2 * brush->radius;
    char metres[32];
    g_snprintf(metres, sizeof metres, "%.3g m", width);
    const GuiRow sizing = {"size", "The brush's width",
                           .key = keys_row_label(keys_row(ACTION_BRUSH_SIZE)).text};
    if (row_slider(gui, sizing, (Slide){most / 500, most, most / 2000, true, .shown = metres},
                   &width)) {
        paint_scale_brush(painter, width / (2 * brush->radius));
    }
    const GuiRow strength = {"strength",
                             "The most that one stroke moves the weights towards its layer",
                             .key = keys_row_label(keys_row(ACTION_BRUSH_STRENGTH)).text};
    row_slider(gui, strength, (Slide){.least = 0.1F, .most = 1, .step = 0.1F}, &brush->strength);
    brush->strength = glm_clamp(brush->strength, 0.1F, 1);
}

static void add_buttons(Painter *painter, Gui *gui) {
    const struct {
        Action action;
        uint32_t index;
    } keys[] = {
        {ACTION_UNDO_REDO, 0}, {ACTION_UNDO_REDO, 1}, {ACTION_SAVE, 0}, {ACTION_FLIP_BAKED, 0}};
    GuiButton buttons[] = {{"Undo", .hint = "Takes back a stroke"},
                           {"Redo", .hint = "Paints it again"},
                           {"Save", .hint = "Writes the splat maps"},
                           {"Bake", "Flips between the live terrain and a bake of it",
                            .look = painter->shows_baked ? LOOK_CHOSEN : LOOK_FIELD}};
    KeyLabel labels[G_N_ELEMENTS(keys)];
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        labels[i] = keys_label(keys[i].action, keys[i].index);
        buttons[i].key = labels[i].text;
    }
    const int32_t pressed = row_buttons(gui, buttons, G_N_ELEMENTS(buttons));
    if (pressed >= 0) {
        press(painter, keys[pressed].action, keys[pressed].index);
    }
}

// While painting is off it is only its title, which tells a newcomer of the key.
static void add_palette(Painter *painter, Gui *gui) {
    const Terrain *terrain = &painter_maps(painter)->terrain;
    const bool unsaved = painter->painting && painting_is_unsaved(painter->painting);
    if (add_line(gui, unsaved ? "Paint  ·  unsaved" : "Paint", keys_label(ACTION_PAINT, 0),
                 false)) {
        press(painter, ACTION_PAINT, 0);
    }
    gui_hint(gui,
             painter->on ? "Stops painting. While it is on, Shift and a drag orbit"
                         : "Starts painting",
             NULL);
    if (!painter->on) {
        return;
    }
    for (uint32_t i = 0; i < terrain->layer_count; i++) {
        const char *path = terrain->layers[i].texture, *slash = strrchr(path, '/');
        if (add_line(gui, slash ? slash + 1 : path, keys_label(ACTION_CHOOSE_LAYER, i),
                     i == painter->brush.layer)) {
            press(painter, ACTION_CHOOSE_LAYER, i);
        }
    }
    add_brush(painter, gui);
    add_buttons(painter, gui);
}

static void add_bake_line(const Painter *painter, Gui *gui) {
    const KeyLabel key = keys_label(ACTION_FLIP_BAKED, 0);
    char line[2 * sizeof key + 96];
    g_snprintf(line, sizeof line, "Baked at %u × %u   ·   %s: live   ·   Shift+%s: next size",
               painter->baked.texture->width, painter->baked.texture->height, key.text, key.text);
    gui_paragraph(gui, THEME_ACCENT, line, gui_text_width(gui, line) + 1);
}

void palette_lay_out(void *self, Gui *gui, ToolPlace place) {
    Painter *painter = self;
    if (!painter_maps(painter) || view_is_flat(painter->host->stage->request.view)) {
        return;
    }
    const bool shows_bake = painter->shows_baked && painter->baked.texture;
    if (place == PLACE_PAINT_TAB) {
        add_palette(painter, gui);
    } else if (place == PLACE_STATUS && shows_bake) {
        add_bake_line(painter, gui);
    } else if (place == PLACE_FLOATING) {
        const Box window = gui_box(gui);
        if (shows_bake) {
            gui_begin_card(gui, &(GuiCard){"bake",
                                           {window.width - THEME_MARGIN, CARD_TOP},
                                           {1, 0},
                                           .color = THEME_CARD,
                                           .is_ghost = true});
            add_bake_line(painter, gui);
            gui_end();
        }
        gui_begin_card(gui, &(GuiCard){"palette",
                                       {THEME_MARGIN, CARD_TOP},
                                       .width = painter->on ? CARD_WIDTH : FOLDED_WIDTH,
                                       .color = THEME_CARD});
        add_palette(painter, gui);
        gui_end();
    }
}

#include "viewer/paint/palette.h"

#include "ui/gui/rows.h"
#include "ui/theme.h"
#include "viewer/paint/input.h"

#define CARD_WIDTH 250.0F
#define LAYER_HEIGHT 30.0F
#define FOLDED_WIDTH 180.0F
#define CARD_TOP 92.0F // under the caption

static void press(Painter *painter, Action action, uint32_t index) {
    const Event event = keys_press(action, index, false);
    paint_takes_key(painter, &event);
    painter->host->needs_frame = true;
}

static bool add_title(Gui *gui, const char *text, KeyLabel key) {
    Box box;
    const bool is_clicked =
        gui_list_row(gui, key.text, THEME_LINE - THEME_ROW_GAP + 2, false, &box);
    const float middle = box.y + box.height / 2;
    const float cap = gui_draw_key(gui, box.x + box.width - 2, middle, key.text);
    gui_draw_text(gui, box.x + 6, middle, THEME_TEXT, ALIGN_LEFT, box.width - cap - 14, text);
    return is_clicked;
}

// Empty for no rule.
static char *rule_text(const LayerRule *rule) {
    GString *text = g_string_new(NULL);
    if (rule->has_slope) {
        g_string_append_printf(text, "%g° to %g°", rule->slope[0], rule->slope[1]);
    }
    if (rule->has_altitude) {
        g_string_append_printf(text, "%s%g to %g m", text->len ? "  ·  " : "", rule->altitude[0],
                               rule->altitude[1]);
    }
    return g_string_free(text, FALSE);
}

static void add_layer(Painter *painter, Gui *gui, uint32_t index) {
    const KeyLabel key = keys_label(ACTION_CHOOSE_LAYER, index);
    const bool is_chosen = index == painter->brush.layer && !painter->brush.smooths;
    Box box;
    if (gui_list_row(gui, key.text, LAYER_HEIGHT, is_chosen, &box)) {
        press(painter, ACTION_CHOOSE_LAYER, index);
    }
    gui_hint(gui,
             "Paints this layer. Under its name is where auto-paint puts it: the scene's \"slope\" "
             "and \"altitude\", or a guess if it has none",
             NULL);
    const Box picture = {box.x + 2, box.y + 2, box.height - 4, box.height - 4};
    gui_draw_box(gui, picture, 0, THEME_PRESSED);
    if (painter->pictures.textures[index]) {
        gui_draw_image(gui, picture, painter->pictures.textures[index]);
    }
    g_autofree char *name =
        g_path_get_basename(painter_maps(painter)->terrain.layers[index].texture);
    g_autofree char *rule = rule_text(&painter->rules.of[index]);
    const float middle = box.y + box.height / 2, left = box.x + box.height + 4;
    const float cap = gui_draw_key(gui, box.x + box.width - 2, middle, key.text);
    gui_draw_text(gui, left, rule[0] ? middle - 7 : middle, is_chosen ? THEME_ACCENT : THEME_TEXT,
                  ALIGN_LEFT, box.width - box.height - cap - 12, name);
    gui_draw_small_text(gui, left, middle + 8, THEME_DIM, ALIGN_LEFT, rule);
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
    const GuiRow hardness = {"hardness", "How much of the round brush is solid",
                             .key = keys_row_label(keys_row(ACTION_BRUSH_HARDNESS)).text,
                             .is_disabled = brush->tip != NULL};
    row_slider(gui, hardness, (Slide){.most = 1, .step = 0.05F}, &brush->hardness);
    brush->hardness = glm_clamp_zo(brush->hardness);
}

// A button that does what a key does.
typedef struct KeyButton {
    const char *label, *hint;
    Action action;
    uint32_t index;
    bool is_on;
} KeyButton;

enum { MOST_BUTTONS = 4 };

// Up to the first with no label.
static void add_buttons(Painter *painter, Gui *gui, const KeyButton row[MOST_BUTTONS]) {
    GuiButton buttons[MOST_BUTTONS];
    KeyLabel keys[MOST_BUTTONS];
    uint32_t count = 0;
    for (; count < MOST_BUTTONS && row[count].label; count++) {
        keys[count] = keys_label(row[count].action, row[count].index);
        buttons[count] = (GuiButton){row[count].label, row[count].hint, .key = keys[count].text,
                                     .look = row[count].is_on ? LOOK_CHOSEN : LOOK_FIELD};
    }
    const int32_t pressed = row_buttons(gui, buttons, count);
    if (pressed >= 0) {
        press(painter, row[pressed].action, row[pressed].index);
    }
}

static void add_commands(Painter *painter, Gui *gui) {
    // clang-format off
    const KeyButton rows[][MOST_BUTTONS] = {
        {{"Smooth", "The brush softens the edges between layers", ACTION_SMOOTH, .is_on = painter->brush.smooths},
         {"Mask", "The brush paints only where the layer's rule puts it", ACTION_MASK, .is_on = painter->brush.mask != NULL},
         {"Weights", "Shows how much of the layer is painted", ACTION_SHOW_WEIGHTS, .is_on = painter->shows_weights}},
        {{"Auto-paint", "Paints the whole terrain by the layers' rules", .action = ACTION_AUTO_PAINT}},
        {{"Undo", "Takes back a stroke", .action = ACTION_UNDO_REDO},
         {"Redo", "Paints it again", ACTION_UNDO_REDO, .index = 1},
         {"Save", "Writes the splat maps", .action = ACTION_SAVE},
         {"Bake", "Flips between the live terrain and a bake of it", ACTION_FLIP_BAKED, .is_on = painter->shows_baked}},
    };
    // clang-format on
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        add_buttons(painter, gui, rows[i]);
    }
}

// While painting is off it is only its title, which tells a newcomer of the key.
static void add_palette(Painter *painter, Gui *gui) {
    const Terrain *terrain = &painter_maps(painter)->terrain;
    const bool unsaved = painter->painting && painting_is_unsaved(painter->painting);
    if (add_title(gui, unsaved ? "Paint  ·  unsaved" : "Paint", keys_label(ACTION_PAINT, 0))) {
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
        add_layer(painter, gui, i);
    }
    add_brush(painter, gui);
    add_commands(painter, gui);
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

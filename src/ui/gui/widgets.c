#include "ui/gui/widgets.h"

#include "ui/theme.h"
#include "ui/typefaces.h"

#include <stdio.h>
#include <string.h>

#define BUTTON_PADDING 10.0F

static ImguiPair in_pixels(const Gui *gui, float x, float y) {
    return (ImguiPair){gui_pixels(gui, x), gui_pixels(gui, y)};
}

static ImguiPair far_corner(const Gui *gui, Box box) {
    return in_pixels(gui, box.x + box.width, box.y + box.height);
}

static ImguiWindow window_of(const Gui *gui, const char *id, Box box, Color color) {
    const ImguiPair place = in_pixels(gui, box.x, box.y), end = far_corner(gui, box);
    return (ImguiWindow){.id = id,
                         .place = place,
                         .size = {fmaxf(end.x - place.x, 1), fmaxf(end.y - place.y, 1)},
                         .most = {(float)gui->size.width, (float)gui->size.height},
                         .color = color_packed(color)};
}

void gui_begin_area(Gui *gui, const char *id, Box box, float padding_x, float padding_y,
                    Color color) {
    ImguiWindow window = window_of(gui, id, box, color);
    window.padding = in_pixels(gui, padding_x, padding_y);
    imgui_begin_window(&window);
}

void gui_begin_card(Gui *gui, const GuiCard *card) {
    const float margins = gui_pixels(gui, 2 * THEME_MARGIN);
    const float below = gui_pixels(
        gui, card->anchor[1] == 0 && !card->is_ghost ? card->place[1] - THEME_MARGIN : 0);
    const ImguiWindow window = {.id = card->id,
                                .place = in_pixels(gui, card->place[0], card->place[1]),
                                .pivot = {card->anchor[0], card->anchor[1]},
                                .padding = in_pixels(gui, THEME_PADDING + 2, THEME_PADDING - 2),
                                .size = {gui_pixels(gui, card->width), 0},
                                .most = {fmaxf((float)gui->size.width - margins, 1),
                                         fmaxf((float)gui->size.height - margins - below, 1)},
                                .color = color_packed(card->color),
                                .rounding = gui_pixels(gui, THEME_RADIUS),
                                .scrolls = !card->is_ghost,
                                .has_border = card->has_border,
                                .is_ghost = card->is_ghost,
                                .is_in_front = card->is_in_front};
    imgui_begin_window(&window);
}

bool gui_begin_dialog(Gui *gui, const char *id, float width) {
    const Box whole = gui_box(gui);
    ImguiWindow veil = window_of(gui, "veil", whole, THEME_VEIL);
    veil.is_in_front = true;
    imgui_begin_window(&veil);
    const bool is_clicked = imgui_hotspot("veil", veil.size);
    imgui_end_window();
    if (!gui->held_buttons && !is_clicked) {
        imgui_raise_next_window(); // not before, since that would end the click
    }
    gui_begin_card(gui, &(GuiCard){.id = id,
                                   .place = {whole.width / 2, whole.height / 2},
                                   .anchor = {0.5F, 0.5F},
                                   .width = width,
                                   .color = THEME_CARD,
                                   .has_border = true,
                                   .is_in_front = true});
    return is_clicked;
}

void gui_end(void) {
    imgui_end_window();
}

Box gui_room(const Gui *gui) {
    const ImguiPair place = imgui_cursor(), room = imgui_room();
    const float scale = gui->size.scale;
    return (Box){place.x / scale, place.y / scale, room.x / scale, room.y / scale};
}

void gui_move_to(const Gui *gui, float x, float y) {
    imgui_set_cursor(in_pixels(gui, x, y));
}

void gui_space(const Gui *gui, float height) {
    imgui_dummy(in_pixels(gui, 0, height));
}

static void elide(GuiText *shown, float most_pixels) {
    static const char ELLIPSIS[] = "…";
    char *text = shown->text, *head = text, *tail = text + strlen(text);
    if (imgui_text_size(text, NULL).x <= most_pixels + 0.5F) {
        return;
    }
    const float half = (most_pixels - imgui_text_size(ELLIPSIS, NULL).x) / 2;
    while (*head && imgui_text_size(text, g_utf8_next_char(head)).x <= half) {
        head = g_utf8_next_char(head);
    }
    const float rest = 2 * half - imgui_text_size(text, head).x;
    while (tail > head && imgui_text_size(g_utf8_prev_char(tail), NULL).x <= rest) {
        tail = g_utf8_prev_char(tail);
    }
    memmove(head + strlen(ELLIPSIS), tail, strlen(tail) + 1);
    memcpy(head, ELLIPSIS, sizeof ELLIPSIS - 1);
}

GuiText gui_shown(Gui *gui, const char *text, float most_width) {
    enum { SPARE = 16, ZERO_WIDTH = 0x200B }; // bytes for two characters and an ellipsis
    GuiText shown;
    char *end = shown.text;
    while (*text && end < shown.text + sizeof shown.text - SPARE) {
        const gunichar character = take_character(&text);
        gui_fonts_note(gui->fonts, character);
        end += g_unichar_to_utf8(character, end);
        if (character == '#' && *text == '#') {
            end += g_unichar_to_utf8(ZERO_WIDTH, end); // Dear ImGui hides what follows two of them
        }
    }
    *end = 0;
    if (most_width != 0) {
        elide(&shown, most_width * gui->size.scale);
    }
    return shown;
}

float gui_text_width(Gui *gui, const char *text) {
    return imgui_text_size(gui_shown(gui, text, 0).text, NULL).x / gui->size.scale;
}

// The end of the first line: at a space if there is one, else after a slash, else anywhere.
static char *line_end(char *line, float most_pixels) {
    static const char *const BREAKS[] = {" ", "/"};
    if (imgui_text_size(line, NULL).x <= most_pixels) {
        return line + strlen(line);
    }
    for (size_t kind = 0; kind < G_N_ELEMENTS(BREAKS); kind++) {
        char *best = NULL;
        for (char *at = strpbrk(line + 1, BREAKS[kind]);
             at && imgui_text_size(line, at + kind).x <= most_pixels;
             at = strpbrk(at + 1, BREAKS[kind])) {
            best = at + kind;
        }
        if (best) {
            return best;
        }
    }
    char *end = g_utf8_next_char(line);
    while (*end && imgui_text_size(line, g_utf8_next_char(end)).x <= most_pixels) {
        end = g_utf8_next_char(end);
    }
    return end;
}

// Dear ImGui's own wrapping would break a file's name at its dot.
static GuiText wrapped(Gui *gui, const char *text, float most_pixels) {
    GuiText shown = gui_shown(gui, text, 0), lines = {0};
    for (char *line = shown.text; *line;) {
        char *end = line_end(line, most_pixels);
        const size_t used = strlen(lines.text);
        snprintf(lines.text + used, sizeof lines.text - used, "%s%.*s", used ? "\n" : "",
                 (int)(end - line), line);
        line = end + (*end == ' ');
    }
    return lines;
}

float gui_paragraph_height(Gui *gui, const char *text, float width) {
    return imgui_text_size(wrapped(gui, text, gui_pixels(gui, width)).text, NULL).y /
           gui->size.scale;
}

static void add_text(Color color, const char *shown) {
    imgui_push_text_color(color_packed(color));
    imgui_text(shown);
    imgui_pop_text_color();
}

void gui_line(Gui *gui, Color color, const char *text) {
    add_text(color, gui_shown(gui, text, fmaxf(gui_room(gui).width, 1)).text);
}

void gui_paragraph(Gui *gui, Color color, const char *text, float width) {
    add_text(color, wrapped(gui, text, width > 0 ? gui_pixels(gui, width) : imgui_room().x).text);
}

void gui_draw_text(Gui *gui, float x, float y, Color color, Align align, float most_width,
                   const char *text) {
    const GuiText shown = gui_shown(gui, text, most_width);
    const ImguiPair size = imgui_text_size(shown.text, NULL);
    imgui_draw_text((ImguiPair){roundf(x * gui->size.scale - size.x * (float)align / 2),
                                floorf(y * gui->size.scale - size.y / 2)},
                    color_packed(color), shown.text);
}

void gui_draw_small_text(Gui *gui, float x, float y, Color color, Align align, const char *text) {
    imgui_push_font(GUI_FONT_SMALL);
    gui_draw_text(gui, x, y, color, align, 0, text);
    imgui_pop_font();
}

void gui_draw_box(const Gui *gui, Box box, float radius, Color color) {
    imgui_draw_box(in_pixels(gui, box.x, box.y), far_corner(gui, box), color_packed(color),
                   gui_pixels(gui, radius), 0);
}

void gui_draw_outline(const Gui *gui, Box box, float width, Color color) {
    imgui_draw_box(in_pixels(gui, box.x, box.y), far_corner(gui, box), color_packed(color), 0,
                   gui_pixels(gui, width));
}

void gui_draw_image(const Gui *gui, Box box, const Texture *texture) {
    imgui_draw_image(in_pixels(gui, box.x, box.y), far_corner(gui, box), texture);
}

float gui_draw_key(Gui *gui, float right, float y, const char *name) {
    imgui_push_font(GUI_FONT_SMALL);
    const float width = fmaxf(gui_text_width(gui, name) + 8, THEME_KEY_WIDTH);
    gui_draw_box(gui, (Box){right - width, y - 8, width, 16}, 3, THEME_FIELD);
    gui_draw_text(gui, right - width / 2, y, THEME_DIM, ALIGN_CENTER, 0, name);
    imgui_pop_font();
    return width;
}

void gui_hint(Gui *gui, const char *hint, const char *key) {
    if (hint && (imgui_is_hovered() || (imgui_is_active() && gui->held_buttons))) {
        g_snprintf(gui->hint, sizeof gui->hint, "%s%s%s%s", hint, key ? "  (" : "", key ? key : "",
                   key ? ")" : "");
    }
}

bool gui_button(Gui *gui, GuiButton button) {
    const Color resting[] = {[LOOK_FIELD] = THEME_FIELD,
                             [LOOK_FLAT] = {0},
                             [LOOK_CHOSEN] = THEME_RAISED,
                             [LOOK_PRIMARY] = THEME_ACCENT};
    const Color inks[] = {[LOOK_FIELD] = THEME_TEXT,
                          [LOOK_FLAT] = THEME_TEXT,
                          [LOOK_CHOSEN] = THEME_ACCENT,
                          [LOOK_PRIMARY] = THEME_CARD};
    Box box = gui_room(gui);
    box.width =
        button.width > 0 ? button.width : gui_text_width(gui, button.label) + 2 * BUTTON_PADDING;
    box.height = THEME_BUTTON_HEIGHT;
    imgui_begin_disabled(button.is_disabled);
    const bool is_pressed = imgui_hotspot(button.label, in_pixels(gui, box.width, box.height));
    const bool is_lit = imgui_is_hovered() && !button.is_disabled;
    const Color lit = button.look == LOOK_PRIMARY ? THEME_BRIGHT
                      : imgui_is_active()         ? THEME_PRESSED
                                                  : THEME_RAISED;
    gui_hint(gui, button.hint, button.key);
    gui_draw_box(gui, box, 4, is_lit ? lit : resting[button.look]);
    gui_draw_text(gui, box.x + box.width / 2, box.y + box.height / 2, inks[button.look],
                  ALIGN_CENTER, box.width - 4, button.label);
    imgui_end_disabled();
    return is_pressed;
}

bool gui_list_row(Gui *gui, const char *id, float height, bool is_chosen, Box *box) {
    *box = gui_room(gui);
    box->height = height;
    const bool is_pressed = imgui_hotspot(id, in_pixels(gui, box->width, height));
    if (is_chosen || imgui_is_hovered()) {
        gui_draw_box(gui, *box, 4, is_chosen ? THEME_RAISED : THEME_FIELD);
    }
    return is_pressed;
}

void gui_heed_escape(const Gui *gui) {
    if (gui->closes_popups) {
        imgui_close_popup();
    }
}

bool gui_choice(Gui *gui, const char *id, float width, const char *const *names, int32_t *index,
                const char *shown) {
    const float arrow = 20;
    const Box box = gui_room(gui);
    const float middle = box.y + gui_field_height(gui) / 2;
    bool is_changed = false;
    imgui_push_id(id);
    imgui_next_width(gui_pixels(gui, width));
    if (imgui_begin_combo("##",
                          gui_shown(gui, shown ? shown : names[*index], width - arrow - 6).text)) {
        gui_heed_escape(gui);
        const int32_t before = *index;
        for (int32_t i = 0; names[i]; i++) {
            char number[16];
            g_snprintf(number, sizeof number, "%d", i);
            imgui_push_id(number);
            if (imgui_selectable(gui_shown(gui, names[i], 2 * THEME_PANEL_WIDTH).text,
                                 i == before)) {
                *index = i;
                is_changed = true;
            }
            imgui_pop_id();
        }
        imgui_end_combo();
    }
    imgui_pop_id();
    gui_draw_text(gui, box.x + width - arrow / 2, middle, THEME_DIM, ALIGN_CENTER, 0, "▾");
    return is_changed;
}

// It fills up to its value, since a handle would lie over the number.
bool gui_slider(Gui *gui, const char *id, float width, Slide slide, float *value) {
    const float before = *value, within = CLAMP(before, slide.least, slide.most);
    const float share = slide.is_logarithmic
                            ? logf(within / slide.least) / logf(slide.most / slide.least)
                            : (within - slide.least) / (slide.most - slide.least);
    Box box = gui_room(gui);
    box.width = width;
    box.height = gui_field_height(gui);
    gui_draw_box(gui, box, 4, THEME_FIELD);
    box.width = fmaxf(width * share, 4);
    gui_draw_box(gui, box, 4, THEME_FILL);

    const char *format = slide.step >= 1 ? "%.0f" : slide.step >= 0.1F ? "%.1f" : "%.2f";
    imgui_push_id(id);
    imgui_next_width(gui_pixels(gui, width));
    if (imgui_slider("##", value, slide.least, slide.most, slide.shown ? slide.shown : format,
                     slide.is_logarithmic)) {
        const float stepped = roundf(*value / slide.step) * slide.step + 0.0F;
        *value = isfinite(stepped) ? stepped : before;
    }
    imgui_pop_id();
    return *value != before;
}

bool gui_input(Gui *gui, const char *id, float width, const char *placeholder, char *text,
               size_t size, bool takes_focus) {
    Box box = gui_room(gui);
    box.width = width;
    box.height = gui_field_height(gui);
    gui_shown(gui, text, 0); // for its glyphs
    imgui_push_id(id);
    imgui_next_width(gui_pixels(gui, width));
    const bool is_changed = imgui_input("##", placeholder, text, size, takes_focus);
    imgui_pop_id();
    if (imgui_is_active()) {
        imgui_draw_box(in_pixels(gui, box.x, box.y), far_corner(gui, box),
                       color_packed(THEME_ACCENT), gui_pixels(gui, 4), gui_pixels(gui, 1));
    }
    return is_changed;
}

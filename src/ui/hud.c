#include "ui/hud.h"

#include "ui/gui/widgets.h"
#include "ui/labels.h"
#include "ui/theme.h"

#define BAR_PADDING 12.0F
#define CARD_PADDING (2 * THEME_PADDING + 4)

static Color faded(Color color, float opacity) {
    color.a = (uint8_t)lroundf((float)color.a * opacity);
    return color;
}

// An error goes at a click anywhere on it.
static void add_alarm(Hud *hud, Gui *gui, float width) {
    const Box room = gui_room(gui);
    const float height = gui_paragraph_height(gui, hud->alarm, width);
    const bool is_clicked =
        imgui_hotspot("dismiss", (ImguiPair){gui_pixels(gui, width), gui_pixels(gui, height)});
    gui_move_to(gui, room.x, room.y);
    gui_paragraph(gui, THEME_TEXT, hud->alarm, width);
    if (is_clicked) {
        hud->alarm[0] = 0;
    }
}

// Its lower edge is at `*bottom`, which then moves above it. Returns the width of the text.
static float begin_message(Gui *gui, GuiCard card, Box frame, float *bottom, const char *text) {
    const float most = fmaxf(fminf(frame.width - 2 * THEME_MARGIN, 780) - CARD_PADDING, 1);
    const float width = fminf(ceilf(gui_text_width(gui, text)) + 1, most);
    card.place[0] = frame.width / 2;
    card.place[1] = *bottom;
    card.anchor[0] = 0.5F;
    card.anchor[1] = 1;
    gui_begin_card(gui, &card);
    *bottom -= gui_paragraph_height(gui, text, width) + 2 * THEME_PADDING + 1;
    return width;
}

static void float_text(Gui *gui, const char *id, Box frame, float *bottom, float opacity,
                       const char *text) {
    const GuiCard card = {.id = id, .color = faded(THEME_CARD, opacity), .is_ghost = true};
    const float width = begin_message(gui, card, frame, bottom, text);
    gui_paragraph(gui, faded(THEME_TEXT, opacity), text, width);
    gui_end();
}

void hud_float_messages(Hud *hud, Gui *gui, Box frame) {
    const float over_labels = frame.height - fminf(LABELS_HEIGHT, frame.height / 8);
    float bottom = hud->is_over_labels ? over_labels : frame.height - THEME_MARGIN;
    for (size_t i = 0; i < HINT_COUNT && !hud->alarm[0] && !hud->shows_keys; i++) {
        if (hud->hints[i].opacity > 0) {
            float_text(gui, i ? "second hint" : "hint", frame, &bottom, hud->hints[i].opacity,
                       hud->hints[i].text);
        }
    }
    bottom = fminf(bottom, over_labels);
    if (hud->alarm[0]) {
        const GuiCard card = {.id = "alarm", .color = THEME_ALARM};
        add_alarm(hud, gui, begin_message(gui, card, frame, &bottom, hud->alarm));
        gui_end();
    }
    if (hud->notice[0] || gui->last_hint[0]) {
        float_text(gui, "notice", frame, &bottom, 1, hud->notice[0] ? hud->notice : gui->last_hint);
    }
}

bool hud_begin_bar(Hud *hud, Gui *gui, Box bar, const char *usage) {
    const float width = bar.width - 2 * BAR_PADDING, padding = 6;
    const bool is_long = gui_text_width(gui, hud->notice) > width;
    const char *whole = hud->alarm[0] ? hud->alarm : is_long ? hud->notice : NULL;
    if (whole) {
        // It grows over the frame, which so keeps its size.
        const float text = gui_paragraph_height(gui, whole, width);
        const float height = fmaxf(bar.height, text + 2 * padding);
        const Box box = {bar.x, bar.y + bar.height - height, bar.width, height};
        gui_begin_area(gui, "message", box, BAR_PADDING, (height - text) / 2,
                       hud->alarm[0] ? THEME_ALARM : THEME_BAR);
        if (hud->alarm[0]) {
            add_alarm(hud, gui, width);
        } else {
            gui_paragraph(gui, THEME_ACCENT, whole, width);
        }
        return false;
    }
    gui_begin_area(gui, "status", bar, BAR_PADDING, padding - 1, THEME_BAR);
    gui_draw_box(gui, (Box){bar.x, bar.y, bar.width, 1}, 0, THEME_RAISED);
    const Hint *filter = &hud->hints[HINT_FILTER];
    const char *text = hud->notice[0]        ? hud->notice
                       : gui->last_hint[0]   ? gui->last_hint
                       : filter->opacity > 0 ? filter->text
                                             : usage;
    const Color color = text == hud->notice ? THEME_ACCENT
                        : text == usage     ? THEME_FAINT
                                            : THEME_TEXT;
    gui_draw_text(gui, bar.x + BAR_PADDING, bar.y + bar.height - 13, color, ALIGN_LEFT, width,
                  text);
    return true;
}

// The lines of the card that explains a pixel.
typedef struct PixelLines {
    const char *names[SLOT_COUNT + 8];
    char texts[SLOT_COUNT + 8][160];
    size_t count;
} PixelLines;

static void G_GNUC_PRINTF(3, 4)
    add_line(PixelLines *lines, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(lines->texts[lines->count], sizeof lines->texts[0], format, arguments);
    va_end(arguments);
    lines->names[lines->count++] = name;
}

static void add_color_lines(PixelLines *lines, const Lookup *color) {
    add_line(lines, "texel", "%d, %d", color->texel[0], color->texel[1]);
    add_line(lines, "lod", "%.2f%s", color->lod, color->lod < 0 ? "  (magnified)" : "");
    if (color->weights[1] > 0) {
        add_line(lines, "levels", "%u (%.0f%%) and %u (%.0f%%)", color->levels[0],
                 100 * color->weights[0], color->levels[1], 100 * color->weights[1]);
    } else {
        add_line(lines, "levels", "%u (100%%)", color->levels[0]);
    }
    add_line(lines, "anisotropy", "%.1f : 1  (estimate)", color->anisotropy);
}

void hud_float_pixel(const PixelReport *pixel, Gui *gui, Box frame, float x, float y) {
    const Explanation *found = &pixel->explanation;
    PixelLines lines = {0};
    add_line(&lines, "object", "%u  %s", found->object, pixel->material ? pixel->material : "");
    add_line(&lines, "uv", "%.4f, %.4f", found->uv[0], found->uv[1]);
    if (found->slots[SLOT_COLOR].is_made) {
        add_color_lines(&lines, &found->slots[SLOT_COLOR]);
    }
    float column = 90;
    for (SlotKind kind = SLOT_COLOR + 1; kind < SLOT_COUNT; kind++) {
        const Lookup *map = &found->slots[kind];
        if (map->is_made) {
            add_line(&lines, slot_info(kind)->key, "%d, %d  at lod %.2f", map->texel[0],
                     map->texel[1], map->lod);
            column = 124;
        }
    }
    if (found->is_pbr) {
        add_line(&lines, "metallic", "%.2f", found->metallic);
        add_line(&lines, "roughness", "%.2f", found->roughness);
        add_line(&lines, "occlusion", "%.2f", found->occlusion);
    }

    const float gap = 16, line = 18, width = column + 170;
    const bool is_left = x + gap + width > frame.x + frame.width;
    const float height = (float)lines.count * line + 2 * THEME_PADDING;
    const bool is_above = y + gap + height > frame.y + frame.height;
    const GuiCard card = {.id = "pixel",
                          .place = {is_left ? fmaxf(x - gap - width, 0) : x + gap,
                                    is_above ? fmaxf(y - gap - height, 0) : y + gap},
                          .width = width,
                          .color = THEME_CARD,
                          .is_ghost = true};
    gui_begin_card(gui, &card);
    const Box room = gui_room(gui);
    const float start = room.x + column - THEME_PADDING;
    for (size_t i = 0; i < lines.count; i++) {
        const float middle = room.y + ((float)i + 0.5F) * line;
        gui_draw_text(gui, start - THEME_PADDING, middle, THEME_DIM, ALIGN_RIGHT, 0,
                      lines.names[i]);
        gui_draw_text(gui, start, middle, THEME_TEXT, ALIGN_LEFT, width - column - THEME_PADDING,
                      lines.texts[i]);
    }
    gui_space(gui, (float)lines.count * line);
    gui_end();
}

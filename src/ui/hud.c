#include "ui/hud.h"

#include "ui/card.h"
#include "ui/keys.h"
#include "ui/labels.h"
#include "ui/theme.h"

void hud_draw_status(const Hud *hud, Overlay *overlay, float right) {
    const char *lines[] = {hud->title, hud->status, hud->caption};
    const TextStyle styles[] = {{.size = THEME_FONT, .color = THEME_TEXT},
                                {.size = THEME_SMALL_FONT, .color = THEME_DIM},
                                {.size = THEME_FONT, .color = THEME_ACCENT}};
    const size_t count = hud->caption ? 3 : 2;
    // The digits of the frame time come and go; the card shouldn't twitch with them.
    float width = 230;
    for (size_t i = 0; i < count; i++) {
        width = fmaxf(width, overlay_text_width(overlay, styles[i].size, lines[i]));
    }
    width = fminf(width, right - 2 * THEME_MARGIN - 2 * THEME_PADDING);
    if (width < 2 * THEME_FONT) {
        return;
    }
    const Box card = {THEME_MARGIN, THEME_MARGIN, width + 2 * THEME_PADDING,
                      (float)count * THEME_LINE + THEME_PADDING};
    overlay_box(overlay, card, THEME_RADIUS, THEME_CARD);
    for (size_t i = 0; i < count; i++) {
        TextStyle style = styles[i];
        style.max_width = width;
        overlay_text(overlay, card.x + THEME_PADDING,
                     card.y + THEME_PADDING / 2 + ((float)i + 0.5F) * THEME_LINE, style, lines[i]);
    }
    if (hud->loading || hud->records) {
        const Box bar = {card.x + THEME_PADDING, card.y + card.height - 5, width, 2};
        overlay_box(overlay, bar, 1, THEME_RAISED);
        overlay_box(overlay, (Box){bar.x, bar.y, width * (float)hud->progress, bar.height}, 1,
                    THEME_ACCENT);
    }
}

// One of `count` lines that share a card: a name that ends before `column`, and a text from there.
static void draw_pair(Overlay *overlay, Box card, size_t index, size_t count, float column,
                      Color name_color, const char *name, const char *text) {
    const float line = (card.height - 2 * THEME_PADDING) / (float)count;
    const float y = card.y + THEME_PADDING + ((float)index + 0.5F) * line;
    overlay_text(overlay, card.x + column - THEME_PADDING, y,
                 theme_text(name_color, ALIGN_RIGHT, 0), name);
    overlay_text(overlay, card.x + column, y,
                 theme_text(THEME_TEXT, ALIGN_LEFT, card.width - column - THEME_PADDING), text);
}

static void draw_keys(Overlay *overlay, Box frame) {
    size_t count = 0;
    for (size_t i = 0; i < KEY_ROW_COUNT; i++) {
        count += KEY_ROWS[i].help != NULL;
    }
    const float width = 430;
    const float height = fminf((float)count * THEME_LINE + 2 * THEME_PADDING, frame.height);
    const Box card = {(frame.width - width) / 2, (frame.height - height) / 2, width, height};
    overlay_box(overlay, card, THEME_RADIUS, THEME_CARD);
    size_t line = 0;
    for (const KeyRow *row = KEY_ROWS; row < KEY_ROWS + KEY_ROW_COUNT; row++) {
        if (row->help) {
            draw_pair(overlay, card, line++, count, 130, THEME_ACCENT, keys_row_label(row).text,
                      row->help);
        }
    }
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

static void draw_pixel(const PixelReport *pixel, Overlay *overlay, Box frame, float x, float y) {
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

    const float gap = 16;
    Box card = {x + gap, y + gap, column + 160, (float)lines.count * 18 + 2 * THEME_PADDING};
    card.x = card.x + card.width > frame.width ? fmaxf(x - gap - card.width, 0) : card.x;
    card.y = card.y + card.height > frame.height ? fmaxf(y - gap - card.height, 0) : card.y;
    overlay_box(overlay, card, THEME_RADIUS, THEME_CARD);
    for (size_t i = 0; i < lines.count; i++) {
        draw_pair(overlay, card, i, lines.count, column, THEME_DIM, lines.names[i], lines.texts[i]);
    }
}

static Color faded(Color color, float opacity) {
    color.a = (uint8_t)lroundf((float)color.a * opacity);
    return color;
}

// `bottom` is the middle of its lower edge. Returns its height.
static float draw_hint(const Hint *hint, Overlay *overlay, const vec2 bottom, float most_width) {
    const float room = most_width - 2 * THEME_PADDING;
    const float whole = overlay_text_width(overlay, THEME_FONT, hint->text);
    const TextStyle style = {.size = whole <= room ? THEME_FONT : THEME_SMALL_FONT,
                             .color = faded(THEME_TEXT, hint->opacity),
                             .align = ALIGN_CENTER,
                             .max_width = fmaxf(room, 1)};
    const float width = fminf(overlay_text_width(overlay, style.size, hint->text), room);
    const float height = THEME_LINE + THEME_PADDING;
    overlay_box(overlay,
                (Box){bottom[0] - width / 2 - THEME_PADDING, bottom[1] - height,
                      width + 2 * THEME_PADDING, height},
                THEME_RADIUS, faded(THEME_CARD, hint->opacity));
    overlay_text(overlay, bottom[0], bottom[1] - height / 2, style, hint->text);
    return height;
}

void hud_draw_popups(Hud *hud, Overlay *overlay, Box frame, float x, float y) {
    if (hud->shows_keys) {
        draw_keys(overlay, frame);
    } else if (hud->shows_pixel && hud->pixel.explanation.hit) {
        draw_pixel(&hud->pixel, overlay, frame, x, y);
    }
    const float width = fminf(frame.width - 2 * THEME_MARGIN, 780);
    const vec2 bottom_middle = {0.5F, 1};
    vec2 place = {frame.width / 2, frame.height - fminf(LABELS_HEIGHT, frame.height / 8)};
    vec2 lowest = {place[0], hud->is_over_labels ? place[1] : frame.height - THEME_MARGIN};
    for (size_t i = 0; i < HINT_COUNT && !hud->alarm[0] && !hud->shows_keys; i++) {
        if (hud->hints[i].opacity > 0) {
            lowest[1] -= draw_hint(&hud->hints[i], overlay, lowest, width) + THEME_MARGIN / 2;
            place[1] = fminf(place[1], lowest[1]);
        }
    }
    if (hud->alarm[0]) {
        hud->alarm_box =
            card_draw_message(overlay, place, bottom_middle, width, THEME_ALARM, hud->alarm);
        place[1] = hud->alarm_box.y - THEME_MARGIN;
    }
    if (hud->notice[0]) {
        card_draw_message(overlay, place, bottom_middle, width, THEME_CARD, hud->notice);
    }
}

#include "ui/hud.h"

#include "ui/labels.h"
#include "ui/theme.h"

#include <string.h>

typedef struct Pair {
    const char *name, *text;
} Pair;

static const Pair KEYS[] = {
    {"W A S D Q E", "fly; Shift is faster"},
    {"left-drag", "orbit"},
    {"right-drag", "look around; with Shift, move the light"},
    {"middle-drag", "pan"},
    {"wheel", "zoom"},
    {"F", "frame everything"},
    {"Space", "pause"},
    {"← →", "step through the images"},
    {"Tab", "step through the examples"},
    {"V", "next view"},
    {"↑ ↓", "exposure"},
    {"F2", "settings; Shift or right-click steps back"},
    {"Backspace", "reset the settings"},
    {"rest the cursor", "explain the pixel"},
    {"P", "paint a terrain"},
    {"B", "a terrain live or baked"},
    {"Ctrl+C", "copy as a command line"},
    {"F11", "full screen"},
    {"F12", "screenshot"},
    {"H", "these keys"},
    {"Escape", "quit"},
};

void hud_notice(Hud *hud, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(hud->notice, sizeof hud->notice, format, arguments);
    va_end(arguments);
    const int64_t reading_time = 40000 * (int64_t)MIN(strlen(hud->notice), 200U);
    hud->notice_until = g_get_monotonic_time() + 2 * G_USEC_PER_SEC + reading_time;
}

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
    if (hud->loading) {
        const Box bar = {card.x + THEME_PADDING, card.y + card.height - 5, width, 2};
        overlay_box(overlay, bar, 1, THEME_RAISED);
        overlay_box(overlay, (Box){bar.x, bar.y, width * (float)hud->progress, bar.height}, 1,
                    THEME_ACCENT);
    }
}

// Breaks the text in place, at spaces. The last line takes whatever is left.
static size_t break_lines(const Overlay *overlay, char *text, float width, const char **lines,
                          size_t most) {
    size_t count = 1;
    lines[0] = text;
    char *fitting = NULL;
    for (char *end = text; count < most && *end;) {
        end = strchrnul(end + 1, ' ');
        const char ending = *end;
        *end = 0;
        const bool fits = overlay_text_width(overlay, THEME_FONT, lines[count - 1]) <= width;
        *end = ending;
        if (!fits && fitting) {
            *fitting = 0;
            lines[count++] = fitting + 1;
        }
        fitting = end;
    }
    return count;
}

// A card of wrapped text. `anchor` is a point of it, in shares of its size, that lies at `place`.
static Box draw_message(Overlay *overlay, const vec2 place, const vec2 anchor, float most_width,
                        Color color, const char *message) {
    char text[sizeof(Error)];
    const char *lines[5];
    g_strlcpy(text, message, sizeof text);
    const float room = fmaxf(most_width - 2 * THEME_PADDING, 1);
    const size_t count = break_lines(overlay, text, room, lines, G_N_ELEMENTS(lines));
    Box card = {.height = (float)count * THEME_LINE + THEME_PADDING};
    for (size_t i = 0; i < count; i++) {
        const float width = fminf(overlay_text_width(overlay, THEME_FONT, lines[i]), room);
        card.width = fmaxf(card.width, width + 2 * THEME_PADDING);
    }
    card.x = place[0] - anchor[0] * card.width;
    card.y = place[1] - anchor[1] * card.height;
    overlay_box(overlay, card, THEME_RADIUS, color);
    for (size_t i = 0; i < count; i++) {
        overlay_text(overlay, card.x + THEME_PADDING,
                     card.y + THEME_PADDING / 2 + ((float)i + 0.5F) * THEME_LINE,
                     theme_text(THEME_TEXT, ALIGN_LEFT, room), lines[i]);
    }
    return card;
}

void hud_draw_tip(Overlay *overlay, float right, float top, const char *text) {
    const float width = 300;
    if (right >= width) {
        draw_message(overlay, (vec2){right, top}, (vec2){1, 0}, width, THEME_CARD, text);
    }
}

static void draw_pairs(Overlay *overlay, Box card, float column, Color name_color,
                       const Pair *pairs, size_t count) {
    const float line = (card.height - 2 * THEME_PADDING) / (float)count;
    overlay_box(overlay, card, THEME_RADIUS, THEME_CARD);
    for (size_t i = 0; i < count; i++) {
        const float y = card.y + THEME_PADDING + ((float)i + 0.5F) * line;
        overlay_text(overlay, card.x + column - THEME_PADDING, y,
                     theme_text(name_color, ALIGN_RIGHT, 0), pairs[i].name);
        overlay_text(overlay, card.x + column, y,
                     theme_text(THEME_TEXT, ALIGN_LEFT, card.width - column - THEME_PADDING),
                     pairs[i].text);
    }
}

static void draw_keys(Overlay *overlay, Box frame) {
    const size_t count = G_N_ELEMENTS(KEYS);
    const float width = 430;
    const float height = fminf((float)count * THEME_LINE + 2 * THEME_PADDING, frame.height);
    draw_pairs(overlay,
               (Box){(frame.width - width) / 2, (frame.height - height) / 2, width, height}, 130,
               THEME_ACCENT, KEYS, count);
}

static void draw_pixel(const PixelReport *pixel, Overlay *overlay, Box frame, float x, float y) {
    const Explanation *found = &pixel->explanation;
    char texts[6][160];
    const Pair pairs[] = {{"object", texts[0]}, {"uv", texts[1]},     {"texel", texts[2]},
                          {"lod", texts[3]},    {"levels", texts[4]}, {"anisotropy", texts[5]}};
    const size_t size = sizeof texts[0];
    g_snprintf(texts[0], size, "%u  %s", found->object, pixel->material ? pixel->material : "");
    g_snprintf(texts[1], size, "%.4f, %.4f", found->uv[0], found->uv[1]);
    g_snprintf(texts[2], size, "%d, %d", found->texel[0], found->texel[1]);
    g_snprintf(texts[3], size, "%.2f%s", found->lod, found->lod < 0 ? "  (magnified)" : "");
    if (found->weights[1] > 0) {
        g_snprintf(texts[4], size, "%u (%.0f%%) and %u (%.0f%%)", found->levels[0],
                   100 * found->weights[0], found->levels[1], 100 * found->weights[1]);
    } else {
        g_snprintf(texts[4], size, "%u (100%%)", found->levels[0]);
    }
    g_snprintf(texts[5], size, "%.1f : 1  (estimate)", found->anisotropy);

    const size_t count = found->textured ? G_N_ELEMENTS(pairs) : 2;
    const float gap = 16;
    Box card = {x + gap, y + gap, 250, (float)count * 18 + 2 * THEME_PADDING};
    card.x = card.x + card.width > frame.width ? fmaxf(x - gap - card.width, 0) : card.x;
    card.y = card.y + card.height > frame.height ? fmaxf(y - gap - card.height, 0) : card.y;
    draw_pairs(overlay, card, 90, THEME_DIM, pairs, count);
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
    if (hud->alarm[0]) {
        hud->alarm_box =
            draw_message(overlay, place, bottom_middle, width, THEME_ALARM, hud->alarm);
        place[1] = hud->alarm_box.y - THEME_MARGIN;
    }
    if (hud->notice[0]) {
        draw_message(overlay, place, bottom_middle, width, THEME_CARD, hud->notice);
    }
}

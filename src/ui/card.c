#include "ui/card.h"

#include "ui/theme.h"

#include <math.h>
#include <string.h>

void paragraph_break(Paragraph *paragraph, const Overlay *overlay, const char *text,
                     float most_width) {
    *paragraph = (Paragraph){.line_count = 1};
    g_strlcpy(paragraph->text, text, sizeof paragraph->text);
    const char *line = paragraph->text;
    char *last_space = NULL;
    for (char *end = paragraph->text; paragraph->line_count < PARAGRAPH_MOST_LINES && *end;) {
        end += 1 + strcspn(end + 1, " ");
        const char ending = *end;
        *end = 0;
        const bool fits = overlay_text_width(overlay, THEME_FONT, line) <= most_width;
        *end = ending;
        if (!fits && last_space) {
            *last_space = 0;
            line = last_space + 1;
            paragraph->starts[paragraph->line_count++] = (size_t)(line - paragraph->text);
        }
        last_space = end;
    }
    for (size_t i = 0; i < paragraph->line_count; i++) {
        line = paragraph->text + paragraph->starts[i];
        paragraph->width = fmaxf(paragraph->width, overlay_text_width(overlay, THEME_FONT, line));
    }
    paragraph->width = fminf(paragraph->width, most_width);
    paragraph->height = (float)paragraph->line_count * THEME_LINE;
}

void paragraph_draw(const Paragraph *paragraph, Overlay *overlay, float left, float top,
                    Color color) {
    for (size_t i = 0; i < paragraph->line_count; i++) {
        overlay_text(overlay, left, top + ((float)i + 0.5F) * THEME_LINE,
                     theme_text(color, ALIGN_LEFT, paragraph->width),
                     paragraph->text + paragraph->starts[i]);
    }
}

Box card_draw_message(Overlay *overlay, const float place[2], const float anchor[2],
                      float most_width, Color color, const char *text) {
    Paragraph paragraph;
    paragraph_break(&paragraph, overlay, text, fmaxf(most_width - 2 * THEME_PADDING, 1));
    Box card = {.width = paragraph.width + 2 * THEME_PADDING,
                .height = paragraph.height + THEME_PADDING};
    card.x = place[0] - anchor[0] * card.width;
    card.y = place[1] - anchor[1] * card.height;
    overlay_box(overlay, card, THEME_RADIUS, color);
    paragraph_draw(&paragraph, overlay, card.x + THEME_PADDING, card.y + THEME_PADDING / 2,
                   THEME_TEXT);
    return card;
}

void card_draw_key(Overlay *overlay, float x, float y, float width, const char *name) {
    const TextStyle style = {.size = THEME_SMALL_FONT, .color = THEME_TEXT, .align = ALIGN_CENTER};
    overlay_box(overlay, (Box){x - width / 2, y - 8, width, 16}, 3, THEME_RAISED);
    overlay_text(overlay, x, y, style, name);
}

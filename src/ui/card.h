// Pieces that the overlay's cards share. Places are in the overlay's units.
#pragma once

#include "ui/overlay.h"

enum { PARAGRAPH_MOST_LINES = 5 };

// A text broken into lines at its spaces. The last line takes whatever is left.
typedef struct Paragraph {
    char text[sizeof(Error)];
    size_t starts[PARAGRAPH_MOST_LINES];
    size_t line_count;
    float width, height;
} Paragraph;

void paragraph_break(Paragraph *paragraph, const Overlay *overlay, const char *text,
                     float most_width);
void paragraph_draw(const Paragraph *paragraph, Overlay *overlay, float left, float top,
                    Color color);

// A card of one paragraph. `anchor` is the point of the card, in shares of its size, that lies at
// `place`.
Box card_draw_message(Overlay *overlay, const float place[2], const float anchor[2],
                      float most_width, Color color, const char *text);
// A key's name on a cap, whose middle is at (x, y).
void card_draw_key(Overlay *overlay, float x, float y, float width, const char *name);

// The look of everything that is drawn over a frame. Sizes are in the overlay's units.
#pragma once

#include "ui/overlay.h"

#define THEME_CARD ((Color){22, 24, 30, 254})
#define THEME_GROUND ((Color){32, 34, 41, 255})
#define THEME_RAISED ((Color){50, 54, 66, 255})
#define THEME_FIELD ((Color){39, 42, 52, 255})
#define THEME_PRESSED ((Color){68, 73, 88, 255})
#define THEME_FILL ((Color){64, 76, 104, 255})
#define THEME_GRAB ((Color){78, 86, 108, 255})
#define THEME_TEXT ((Color){230, 233, 239, 255})
#define THEME_DIM ((Color){152, 159, 173, 255})
#define THEME_FAINT ((Color){128, 136, 154, 255})
#define THEME_ACCENT ((Color){255, 190, 92, 255})
#define THEME_BRIGHT ((Color){255, 208, 132, 255})
#define THEME_SHADE ((Color){0, 0, 0, 150})
#define THEME_VEIL ((Color){0, 0, 0, 112})
#define THEME_BAR ((Color){22, 24, 30, 255})
#define THEME_ALARM ((Color){128, 28, 34, 255})
#define THEME_BADGE ((Color){204, 52, 58, 255})
#define THEME_FAULT ((Color){255, 128, 122, 255}) // as text
#define THEME_GOOD ((Color){122, 208, 146, 255})

#define THEME_FONT 13.0F
#define THEME_SMALL_FONT 11.0F
#define THEME_LINE 20.0F
#define THEME_MARGIN 10.0F  // between a card and the frame's edge
#define THEME_PADDING 10.0F // between a card's edge and its text
#define THEME_RADIUS 6.0F
#define THEME_ROW_GAP 4.0F
#define THEME_BUTTON_HEIGHT 24.0F
#define THEME_KEY_WIDTH 20.0F
#define THEME_BAR_HEIGHT 34.0F
#define THEME_STATUS_HEIGHT 44.0F
#define THEME_PANEL_WIDTH 300.0F

// Red in the lowest byte.
static inline uint32_t color_packed(Color color) {
    return (uint32_t)color.a << 24 | (uint32_t)color.b << 16 | (uint32_t)color.g << 8 | color.r;
}

static inline TextStyle theme_text(Color color, Align align, float max_width) {
    return (TextStyle){THEME_FONT, color, align, max_width};
}

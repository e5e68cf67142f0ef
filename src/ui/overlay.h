// Boxes, lines and text over a frame. Calls only collect shapes, and overlay_draw draws them all at
// once, in order. Places are from the top left, in units of `scale` pixels.
#pragma once

#include "gpu/program.h"
#include "gpu/target.h"

typedef struct Box {
    float x, y, width, height;
} Box;

static inline bool box_contains(Box box, float x, float y) {
    return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

typedef enum Align { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } Align;

typedef struct TextStyle {
    float size; // the font's em
    Color color;
    Align align;     // which part of the text lies at x
    float max_width; // a longer text loses its middle to an ellipsis; 0 for no limit
} TextStyle;

typedef struct Overlay Overlay;

// The programs must outlive it.
Overlay *overlay_create(Programs *programs, Error *error);
void overlay_destroy(Overlay *overlay);

// Pixels to a unit, for the shapes that follow. It starts at 1.
void overlay_set_scale(Overlay *overlay, float scale);

// `radius` rounds the corners; half the side of a square makes a disc.
void overlay_box(Overlay *overlay, Box box, float radius, Color color);
void overlay_line(Overlay *overlay, float x0, float y0, float x1, float y1, float width,
                  Color color);
// One line, with the middle of its capitals at y. Bytes that aren't UTF-8 and control characters
// show as U+FFFD. Returns the width drawn.
float overlay_text(Overlay *overlay, float x, float y, TextStyle style, const char *text);
float overlay_text_width(const Overlay *overlay, float size, const char *text);

// Draws and forgets what was collected. Allocates only for more shapes or new glyphs.
bool overlay_draw(Overlay *overlay, const Target *target, Error *error);

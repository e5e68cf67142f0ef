// What the window says: its subject, its messages and the pixel under the cursor. None of it is in
// screenshots. Places are in the overlay's units.
#pragma once

#include "ui/canvas.h"
#include "ui/gui/gui.h"

typedef enum HintTopic { HINT_MOVING, HINT_FILTER, HINT_COUNT } HintTopic;

// A line that nobody asked for. It is given once, fades, and gives way to anything that matters.
typedef struct Hint {
    char text[192];
    int64_t until; // 0 before it is given
    float opacity;
} Hint;

// Zeroed at first. Fixed buffers, so that a frame allocates nothing.
typedef struct Hud {
    char title[512];
    const char *caption;
    char alarm[sizeof(Error)];  // stays until its cause is gone, or it is clicked
    char notice[sizeof(Error)]; // goes by itself
    int64_t notice_until;       // microseconds
    Hint hints[HINT_COUNT];     // from the bottom up
    bool is_over_labels;        // the frame has some along its bottom edge
    bool shows_keys;
    bool shows_pixel;
    PixelReport pixel;
    bool loading;
    double progress;
} Hud;

// The messages as cards, for a frame that fills the window.
void hud_float_messages(Hud *hud, Gui *gui, Box frame);

// Or else in a bar of two lines, of which hud_begin_bar leaves the first to the caller. The second
// has what the widget under the pointer is for, a message, or `usage`. An error, or a notice too
// long for one line, takes the whole bar, and then this returns false.
bool hud_begin_bar(Hud *hud, Gui *gui, Box bar, const char *usage);

// Beside the cursor, which is at (x, y).
void hud_float_pixel(const PixelReport *pixel, Gui *gui, Box frame, float x, float y);

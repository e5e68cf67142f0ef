// What the window says over the frame: its subject, messages, the keys and the pixel under the
// cursor. None of it is in screenshots.
#pragma once

#include "ui/canvas.h"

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
    char status[128];
    char alarm[sizeof(Error)];  // stays until its cause is gone
    Box alarm_box;              // as last drawn
    char notice[sizeof(Error)]; // goes by itself
    int64_t notice_until;       // microseconds
    Hint hints[HINT_COUNT];     // from the bottom up
    bool is_over_labels;        // the frame has some along its bottom edge
    bool shows_keys;
    bool shows_pixel;
    PixelReport pixel;
    bool loading, records;
    double progress; // of either
} Hud;

// `frame` is the window and (x, y) the cursor, in the overlay's units. The top left card ends
// before `right`.
void hud_draw_status(const Hud *hud, Overlay *overlay, float right);
void hud_draw_popups(Hud *hud, Overlay *overlay, Box frame, float x, float y);

// The one window, with an OpenGL 4.5 context, through GLFW. All of it is for the main thread.
// Places are in framebuffer pixels from the top left.
#pragma once

#include "base/error.h"

#include <stdint.h>

// A key with a character is that character: 'W', '1', '[', ' '. Letters follow the user's layout.
typedef enum Key {
    KEY_NONE,
    KEY_ESCAPE = 128,
    KEY_ENTER,
    KEY_TAB,
    KEY_BACKSPACE,
    KEY_LEFT,
    KEY_RIGHT,
    KEY_UP,
    KEY_DOWN,
    KEY_SHIFT,
    KEY_HOME,
    KEY_END,
    KEY_DELETE,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_F1,
    KEY_F2,
    KEY_F3,
    KEY_F4,
    KEY_F5,
    KEY_F6,
    KEY_F7,
    KEY_F8,
    KEY_F9,
    KEY_F10,
    KEY_F11,
    KEY_F12,
    KEY_COUNT,
} Key;

typedef enum Button { BUTTON_LEFT, BUTTON_RIGHT, BUTTON_MIDDLE, BUTTON_COUNT } Button;

typedef enum EventKind {
    EVENT_KEY_DOWN,
    EVENT_KEY_UP,
    EVENT_TEXT, // a character, after the keys that typed it
    EVENT_BUTTON_DOWN,
    EVENT_BUTTON_UP,
    EVENT_MOVE,
    EVENT_LEAVE,
    EVENT_WHEEL,
    EVENT_DROP,
    EVENT_DAMAGE, // resized, uncovered or on a screen of another scale: draw again
    EVENT_CLOSE,  // only a request
} EventKind;

typedef struct Event {
    EventKind kind;
    int32_t key; // a Key or a character
    bool repeat; // the key is being held
    uint32_t character;
    Button button;
    bool is_double; // the button comes up from the second of two quick clicks on one spot
    bool shift, control;
    float x, y;               // the cursor, in every event
    float dx, dy;             // of a move; dy also counts the wheel's notches, away from the user
    const char *const *paths; // of a drop; good only during the call
    size_t path_count;
} Event;

typedef void EventHandler(void *context, const Event *event);

typedef struct WindowDesc {
    uint32_t width, height; // before the screen's scale
    bool vsync;
    bool hidden;          // for its context alone
    EventHandler *handle; // called only from window_poll
    void *context;
} WindowDesc;

typedef struct WindowSize {
    uint32_t width, height; // 0 while minimised
    float scale;            // 2 on a typical HiDPI screen
} WindowSize;

static inline float window_aspect(WindowSize size) {
    return (float)MAX(size.width, 1U) / (float)MAX(size.height, 1U);
}

typedef struct Window Window;

// Whether the environment names one; it may still refuse.
bool window_has_display(void);
// Its context is current, with gpu_start done. The error says what to do without a display.
Window *window_create(const WindowDesc *desc, Error *error);
void window_destroy(Window *window);
// Takes it off the screen, while its context lives on.
void window_hide(Window *window);

// Handles the events that have come, first waiting up to `seconds` for one.
void window_poll(Window *window, double seconds);
void window_swap(Window *window);

WindowSize window_size(const Window *window);
// What a WindowDesc must say for a window of this size on this screen.
void window_size_before_scale(const Window *window, uint32_t *width, uint32_t *height);
void window_set_title(Window *window, const char *title);
void window_set_clipboard(Window *window, const char *text);
// Good until the next call; NULL if it holds no text.
const char *window_clipboard(Window *window);
void window_toggle_full_screen(Window *window);

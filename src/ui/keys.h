// The one table of keys. A row binds keys to an action and says where they are listed; the list
// that H opens, the menu, the hints on the panel and on questions, and every dispatch all read it.
#pragma once

#include "material/settings.h"
#include "platform/window.h"

typedef enum Action {
    ACTION_NONE,
    ACTION_FLY,
    ACTION_FRAME_SUBJECT,
    ACTION_HOME,
    ACTION_PAUSE,
    ACTION_STEP_IMAGE,
    ACTION_STEP_EXAMPLE,
    ACTION_STEP_VIEW,
    ACTION_STEP_SHAPE,
    ACTION_STEP_MSAA,
    ACTION_STEP_EXPOSURE,
    ACTION_STEP_SKY,
    ACTION_STEP_SHADOWS,
    ACTION_STEP_TONE_MAP,
    ACTION_STEP_MAP,     // a row of the panel, which shows or hides one slot's image
    ACTION_STEP_SETTING, // the hot key of a row of SETTINGS
    ACTION_PANEL,
    ACTION_RESET,
    ACTION_COPY_COMMAND,
    ACTION_FULL_SCREEN,
    ACTION_SCREENSHOT,
    ACTION_RECORD,
    ACTION_LIST_KEYS,
    ACTION_QUIT,

    ACTION_BROWSE,
    ACTION_FILTER,
    ACTION_MOVE_CHOICE,
    ACTION_LEAP,
    ACTION_OPEN,
    ACTION_BACK_TO_FOLDER,

    ACTION_INSPECT,
    ACTION_ACTUAL_SIZE,
    ACTION_STEP_LEVEL,
    ACTION_STEP_SURFACE,
    ACTION_UNFOLD,
    ACTION_CHANNEL,
    ACTION_FLIP,
    ACTION_DIFFERENCE,
    ACTION_STEP_FINDING,
    ACTION_EXPORT,

    ACTION_PAINT,
    ACTION_CHOOSE_LAYER,
    ACTION_BRUSH_SIZE,
    ACTION_BRUSH_STRENGTH,
    ACTION_BRUSH_HARDNESS,
    ACTION_SMOOTH,
    ACTION_MASK,
    ACTION_SHOW_WEIGHTS,
    ACTION_AUTO_PAINT,
    ACTION_UNDO_REDO,
    ACTION_SAVE,
    ACTION_FLIP_BAKED,

    ACTION_YES,
    ACTION_DISCARD,
    ACTION_KEEP_BOTH,
    ACTION_OVERWRITE,
    ACTION_PICK,
    ACTION_GO_BACK,
} Action;

// When a row's keys work.
typedef enum KeyScope {
    SCOPE_WINDOW,
    SCOPE_PAINTING, // while painting is on; these come before the window's
    SCOPE_GRID,     // likewise, while the grid shows
    SCOPE_QUESTION, // while a question waits; no others work then
} KeyScope;

// What the window shows, as bits.
typedef enum Situation {
    IN_SCENE = 1 << 0,
    IN_FLAT = 1 << 1,
    IN_IMAGE = 1 << 2, // which is a flat view too
    IN_GRID = 1 << 3,
    ON_TERRAIN = 1 << 4,
    IN_STAGE = IN_SCENE | IN_FLAT,
} Situation;

enum { MOST_KEYS_IN_A_ROW = 8 };

typedef struct KeyRow {
    Action action;
    int32_t keys[MOST_KEYS_IN_A_ROW]; // as in an Event; the action is told which one it was
    bool control;
    bool repeats; // while a key is held
    KeyScope scope;
    uint32_t listed;     // the Situations in which it has its `help`; 0 for all
    const char *gesture; // in place of keys, for a line that tells of the mouse
    const char *help;    // its line in the list that H opens, if any
} KeyRow;

extern const KeyRow KEY_ROWS[];
extern const size_t KEY_ROW_COUNT;

typedef struct KeyPress {
    Action action;
    uint32_t index;         // of the key in its row
    const Setting *setting; // for ACTION_STEP_SETTING
} KeyPress;

// What a key event means: ACTION_NONE for an unbound key, or the repeat of one that acts once.
KeyPress keys_find(KeyScope scope, const Event *event);

// The first row with that action, or NULL if it has no key.
const KeyRow *keys_row(Action action);

// The event of one of its keys, for a button that does the same.
Event keys_press(Action action, uint32_t index, bool shift);

typedef struct KeyLabel {
    char text[64];
} KeyLabel;

// "F2" or "Ctrl+Z": one of the keys of the action's row.
KeyLabel keys_label(Action action, uint32_t index);
// The same with Shift: "Ctrl+Shift+E".
KeyLabel keys_shifted_label(Action action, uint32_t index);
// All of the row's keys, or its gesture.
KeyLabel keys_row_label(const KeyRow *row);

#include "ui/keys.h"

// In the order in which they are listed.
// clang-format off
const KeyRow KEY_ROWS[] = {
    {ACTION_FLY, {'W', 'A', 'S', 'D', 'Q', 'E'}, .help = "fly; Shift is faster", .listed = IN_SCENE},
    {.gesture = "left-drag", .help = "orbit what is in the middle", .listed = IN_SCENE},
    {.gesture = "right-drag", .help = "look around; with Shift, move the light", .listed = IN_SCENE},
    {.gesture = "Ctrl+right-drag", .help = "turn the sky", .listed = IN_SCENE},
    {.gesture = "middle-drag", .help = "pan", .listed = IN_SCENE},
    {.gesture = "drag", .help = "pan", .listed = IN_FLAT},
    {.gesture = "wheel", .help = "zoom to the cursor", .listed = IN_STAGE},
    {.gesture = "right-drag, wheel", .help = "flying speed", .listed = IN_SCENE},
    {.gesture = "double-click", .help = "go to the object", .listed = IN_SCENE},
    {.gesture = "rest the cursor", .help = "explain the pixel", .listed = IN_SCENE},
    {ACTION_FRAME_SUBJECT, {'F'}, .help = "fit to the window", .listed = IN_STAGE},
    {ACTION_HOME, {KEY_HOME}, .help = "back to the scene's camera", .listed = IN_SCENE},
    {ACTION_PAUSE, {' '}, .help = "pause", .listed = IN_SCENE},
    {ACTION_STEP_IMAGE, {KEY_LEFT, KEY_RIGHT}, .repeats = true, .help = "step through the images or sets",
     .listed = IN_STAGE},
    {ACTION_STEP_EXAMPLE, {KEY_TAB}, .help = "step through the examples", .listed = IN_SCENE},
    {ACTION_STEP_VIEW, {'V'}, .help = "next view; with Shift, the one before", .listed = IN_STAGE},
    {ACTION_STEP_SHAPE, .keys = {'C'}},
    {ACTION_STEP_MSAA, .keys = {'Z'}},
    {ACTION_STEP_SKY, .keys = {'0'}},
    {ACTION_STEP_EXPOSURE, {KEY_UP, KEY_DOWN}, .repeats = true, .help = "exposure", .listed = IN_STAGE},

    {ACTION_ACTUAL_SIZE, {'1'}, .control = true, .help = "one texel a pixel", .listed = IN_IMAGE},
    {ACTION_STEP_LEVEL, {KEY_PAGE_UP, KEY_PAGE_DOWN}, .repeats = true, .help = "step through the levels",
     .listed = IN_IMAGE},
    {ACTION_STEP_SURFACE, {',', '.'}, .repeats = true, .help = "step through the faces and layers",
     .listed = IN_IMAGE},
    {ACTION_UNFOLD, {KEY_F5}, .help = "all levels, faces or layers at once", .listed = IN_IMAGE},
    {ACTION_CHANNEL, {'O', 'R', 'G', 'B', 'A'}, .control = true, .help = "opaque colour, or one channel",
     .listed = IN_IMAGE},
    {ACTION_FLIP, {KEY_F6}, .help = "flip to the other file", .listed = IN_IMAGE},
    {ACTION_DIFFERENCE, {KEY_F7}, .help = "their difference", .listed = IN_IMAGE},

    {ACTION_MOVE_CHOICE, {KEY_LEFT, KEY_RIGHT, KEY_UP, KEY_DOWN}, .scope = SCOPE_GRID, .repeats = true,
     .help = "choose a tile", .listed = IN_GRID},
    {ACTION_LEAP, {KEY_PAGE_UP, KEY_PAGE_DOWN, KEY_HOME, KEY_END}, .scope = SCOPE_GRID, .repeats = true},
    {ACTION_OPEN, {KEY_ENTER}, .scope = SCOPE_GRID, .help = "open it, as a click does", .listed = IN_GRID},
    {ACTION_BACK_TO_FOLDER, {KEY_BACKSPACE}, .scope = SCOPE_GRID,
     .help = "from a model's textures to the folder", .listed = IN_GRID},
    {ACTION_FILTER, {'F'}, .control = true, .help = "find by name", .listed = IN_GRID},

    {ACTION_PANEL, {KEY_F2}, .help = "the panel", .listed = IN_STAGE},
    {ACTION_BROWSE, {KEY_F3}, .help = "browse; with Shift, a model's textures"},
    {ACTION_INSPECT, {KEY_F4}, .help = "the image, or the object", .listed = IN_STAGE},
    {ACTION_STEP_FINDING, {KEY_F8}, .help = "next finding, with its cure", .listed = IN_STAGE},
    {ACTION_EXPORT, {'E'}, .control = true, .help = "export; with Shift, copy its command",
     .listed = IN_STAGE},
    {ACTION_RESET, {KEY_BACKSPACE}, .help = "reset the settings", .listed = IN_STAGE},

    {ACTION_PAINT, {'P'}, .help = "paint the terrain", .listed = ON_TERRAIN},
    {ACTION_CHOOSE_LAYER, {'1', '2', '3', '4', '5', '6', '7', '8'}, .scope = SCOPE_PAINTING,
     .repeats = true},
    {ACTION_BRUSH_SIZE, {'[', ']'}, .scope = SCOPE_PAINTING, .repeats = true},
    {ACTION_BRUSH_STRENGTH, {'-', '='}, .scope = SCOPE_PAINTING, .repeats = true},
    {ACTION_BRUSH_HARDNESS, {'[', ']'}, .control = true, .scope = SCOPE_PAINTING, .repeats = true},
    {ACTION_SMOOTH, {'9'}, .scope = SCOPE_PAINTING},
    {ACTION_SHOW_WEIGHTS, {'0'}, .scope = SCOPE_PAINTING},
    {ACTION_MASK, {'M'}, .control = true, .scope = SCOPE_PAINTING},
    {ACTION_AUTO_PAINT, {'P'}, .control = true, .help = "auto-paint, by slope and altitude", .listed = ON_TERRAIN},
    {ACTION_UNDO_REDO, {'Z', 'Y'}, .control = true, .repeats = true},
    {ACTION_SAVE, {'S'}, .control = true},
    {ACTION_FLIP_BAKED, {'B'}, .help = "the terrain live or baked", .listed = ON_TERRAIN},

    {ACTION_COPY_COMMAND, {'C'}, .control = true, .help = "copy as a command line"},
    {ACTION_RECORD, {KEY_F9}, .help = "record a clip; with Shift, a turntable", .listed = IN_STAGE},
    {ACTION_FULL_SCREEN, {KEY_F11}, .help = "full screen"},
    {ACTION_SCREENSHOT, {KEY_F12}, .help = "screenshot"},
    {ACTION_LIST_KEYS, {'H', KEY_F1}, .help = "these keys"},
    {ACTION_QUIT, {KEY_ESCAPE}, .help = "quit"},

    {ACTION_YES, {'Y', KEY_ENTER}, .scope = SCOPE_QUESTION},
    {ACTION_SAVE, {'S'}, .control = true, .scope = SCOPE_QUESTION},
    {ACTION_DISCARD, {'N'}, .scope = SCOPE_QUESTION},
    {ACTION_KEEP_BOTH, {'K'}, .scope = SCOPE_QUESTION},
    {ACTION_OVERWRITE, {'O'}, .scope = SCOPE_QUESTION},
    {ACTION_PICK, {'1', '2', '3'}, .scope = SCOPE_QUESTION},
    {ACTION_GO_BACK, {KEY_ESCAPE}, .scope = SCOPE_QUESTION},
};
// clang-format on
const size_t KEY_ROW_COUNT = G_N_ELEMENTS(KEY_ROWS);

static uint32_t key_count(const KeyRow *row) {
    uint32_t count = 0;
    while (count < MOST_KEYS_IN_A_ROW && row->keys[count] != KEY_NONE) {
        count++;
    }
    return count;
}

static KeyPress find_row(KeyScope scope, const Event *event) {
    for (const KeyRow *row = KEY_ROWS; row < KEY_ROWS + KEY_ROW_COUNT; row++) {
        if (row->scope != scope || row->control != event->control) {
            continue;
        }
        for (uint32_t i = 0; i < key_count(row); i++) {
            if (row->keys[i] == event->key && (row->repeats || !event->repeat)) {
                return (KeyPress){.action = row->action, .index = i};
            }
        }
    }
    return (KeyPress){0};
}

static KeyPress find_setting(const Event *event) {
    for (const Setting *setting = SETTINGS; setting->key; setting++) {
        if (setting->hot_key && setting->hot_key == event->key) {
            return (KeyPress){.action = ACTION_STEP_SETTING, .setting = setting};
        }
    }
    return (KeyPress){0};
}

KeyPress keys_find(KeyScope scope, const Event *event) {
    KeyPress press = find_row(scope, event);
    if (press.action || scope == SCOPE_QUESTION) {
        return press;
    }
    press = find_row(SCOPE_WINDOW, event);
    return press.action || event->control || event->repeat ? press : find_setting(event);
}

static void append_key(KeyLabel *label, const KeyRow *row, uint32_t index) {
    static const char *const names[KEY_COUNT] = {[' '] = "Space",
                                                 [KEY_ESCAPE] = "Escape",
                                                 [KEY_ENTER] = "Enter",
                                                 [KEY_TAB] = "Tab",
                                                 [KEY_BACKSPACE] = "Backspace",
                                                 [KEY_LEFT] = "←",
                                                 [KEY_RIGHT] = "→",
                                                 [KEY_UP] = "↑",
                                                 [KEY_DOWN] = "↓",
                                                 [KEY_HOME] = "Home",
                                                 [KEY_END] = "End",
                                                 [KEY_DELETE] = "Delete",
                                                 [KEY_PAGE_UP] = "PageUp",
                                                 [KEY_PAGE_DOWN] = "PageDown"};
    const int32_t key = row->keys[index];
    char name[16] = {(char)key};
    if (key >= KEY_F1 && key <= KEY_F12) {
        g_snprintf(name, sizeof name, "F%d", key - KEY_F1 + 1);
    }
    g_assert(names[key] || g_ascii_isgraph(name[0]));
    g_strlcat(label->text, row->control && !label->text[0] ? "Ctrl+" : "", sizeof label->text);
    g_strlcat(label->text, names[key] ? names[key] : name, sizeof label->text);
}

const KeyRow *keys_row(Action action) {
    for (const KeyRow *row = KEY_ROWS; row < KEY_ROWS + KEY_ROW_COUNT; row++) {
        if (row->action == action) {
            return row;
        }
    }
    return NULL;
}

Event keys_press(Action action, uint32_t index, bool shift) {
    const KeyRow *row = keys_row(action);
    g_assert(row && index < key_count(row));
    return (Event){
        .kind = EVENT_KEY_DOWN, .key = row->keys[index], .shift = shift, .control = row->control};
}

KeyLabel keys_label(Action action, uint32_t index) {
    const KeyRow *row = keys_row(action);
    g_assert(row && index < key_count(row));
    KeyLabel label = {0};
    append_key(&label, row, index);
    return label;
}

KeyLabel keys_shifted_label(Action action, uint32_t index) {
    const KeyRow *row = keys_row(action);
    g_assert(row && index < key_count(row));
    KeyLabel label = {0};
    g_strlcpy(label.text, row->control ? "Ctrl+Shift+" : "Shift+", sizeof label.text);
    append_key(&label, row, index);
    return label;
}

KeyLabel keys_row_label(const KeyRow *row) {
    KeyLabel label = {0};
    g_strlcpy(label.text, row->gesture ? row->gesture : "", sizeof label.text);
    const bool are_arrows = row->keys[0] >= KEY_LEFT && row->keys[0] <= KEY_DOWN;
    const char *gap = key_count(row) > 2 || are_arrows ? " " : "  ";
    for (uint32_t i = 0; i < key_count(row); i++) {
        g_strlcat(label.text, i ? gap : "", sizeof label.text);
        append_key(&label, row, i);
    }
    return label;
}

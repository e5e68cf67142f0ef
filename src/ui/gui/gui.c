#include "ui/gui/gui.h"

#include "ui/theme.h"

#include <imgui_shim.h>
#include <math.h>

static const char *read_clipboard(void *window) {
    const char *text = window_clipboard(window);
    return text ? text : "";
}

static void write_clipboard(void *window, const char *text) {
    window_set_clipboard(window, text);
}

Gui *gui_create(Programs *programs, Window *window, Error *error) {
    GuiDrawer *drawer = gui_drawer_create(programs, error);
    GuiFonts *fonts = drawer ? gui_fonts_create(error) : NULL;
    if (!fonts) {
        g_clear_pointer(&drawer, gui_drawer_destroy);
        return NULL;
    }
    imgui_start((ImguiClipboard){read_clipboard, write_clipboard, window});
    Gui *gui = g_new(Gui, 1);
    *gui = (Gui){.fonts = fonts, .drawer = drawer, .passed_at = g_get_monotonic_time()};
    return gui;
}

void gui_destroy(Gui *gui) {
    imgui_stop();
    gui_fonts_destroy(gui->fonts);
    gui_drawer_destroy(gui->drawer);
    g_free(gui);
}

static ImguiKey editing_key(const Event *event) {
    static const ImguiKey KEYS[KEY_COUNT] = {
        [KEY_LEFT] = IMGUI_KEY_LEFT,
        [KEY_RIGHT] = IMGUI_KEY_RIGHT,
        [KEY_HOME] = IMGUI_KEY_HOME,
        [KEY_END] = IMGUI_KEY_END,
        [KEY_DELETE] = IMGUI_KEY_DELETE,
        [KEY_BACKSPACE] = IMGUI_KEY_BACKSPACE,
        [KEY_ENTER] = IMGUI_KEY_ENTER,
        [KEY_ESCAPE] = IMGUI_KEY_ENTER, // leaves a field too, and keeps what was typed
        ['A'] = IMGUI_KEY_A,
        ['C'] = IMGUI_KEY_C,
        ['V'] = IMGUI_KEY_V,
        ['X'] = IMGUI_KEY_X,
        ['Z'] = IMGUI_KEY_Z};
    return KEYS[event->key];
}

void gui_feed(Gui *gui, const Event *event) {
    const bool is_down = event->kind == EVENT_BUTTON_DOWN;
    switch (event->kind) {
    case EVENT_KEY_DOWN: imgui_set_key(editing_key(event), event->shift, event->control); return;
    case EVENT_TEXT:
        gui_fonts_note(gui->fonts, event->character);
        imgui_add_character(event->character);
        return;
    case EVENT_BUTTON_DOWN:
    case EVENT_BUTTON_UP:
        gui->held_buttons = (gui->held_buttons & ~(1U << event->button)) | (uint32_t)is_down
                                                                               << event->button;
        imgui_set_key(IMGUI_KEY_NONE, event->shift, event->control);
        imgui_set_button((int)event->button, is_down);
        break;
    case EVENT_WHEEL: imgui_turn_wheel(event->dy); break;
    default: break;
    }
    // A slider is still dragged outside the window.
    imgui_set_pointer((ImguiPair){event->x, event->y},
                      event->kind != EVENT_LEAVE || gui->held_buttons);
}

static void set_theme(float scale) {
    const ImguiTheme theme = {.popup = color_packed(THEME_GROUND),
                              .border = color_packed(THEME_PRESSED),
                              .text = color_packed(THEME_TEXT),
                              .dim = color_packed(THEME_DIM),
                              .field = color_packed(THEME_FIELD),
                              .hovered = color_packed(THEME_RAISED),
                              .pressed = color_packed(THEME_PRESSED),
                              .accent = color_packed(THEME_ACCENT),
                              .grab = color_packed(THEME_GRAB),
                              .frame_padding = {roundf(7 * scale), roundf(3 * scale)},
                              .popup_padding = {roundf(10 * scale), roundf(8 * scale)},
                              .spacing = {roundf(6 * scale), roundf(THEME_ROW_GAP * scale)},
                              .rounding = roundf(4 * scale),
                              .scrollbar = roundf(10 * scale),
                              .border_width = floorf(scale)};
    imgui_set_theme(&theme);
}

bool gui_begin_pass(Gui *gui, WindowSize size, Error *error) {
    if (size.scale != gui->size.scale) {
        set_theme(size.scale);
    }
    gui->size = size;
    if (!gui_fonts_update(gui->fonts, size.scale, error)) {
        return false;
    }
    const int64_t now = g_get_monotonic_time();
    imgui_begin_frame((ImguiPair){(float)size.width, (float)size.height},
                      (float)(now - gui->passed_at) / G_USEC_PER_SEC);
    gui->passed_at = now;
    g_strlcpy(gui->last_hint, gui->hint, sizeof gui->last_hint);
    gui->hint[0] = 0;
    return true;
}

void gui_end_pass(Gui *gui) {
    gui->has_popup = imgui_has_popup();
    gui->closes_popups = false;
    imgui_end_frame();
    imgui_set_key(IMGUI_KEY_NONE, false, false);
}

bool gui_has_changed(Gui *gui) {
    return gui_drawer_take(gui->drawer, gui_fonts_atlas(gui->fonts), gui->size.width,
                           gui->size.height);
}

bool gui_draw(Gui *gui, const Target *target, Error *error) {
    return gui_drawer_draw(gui->drawer, target, error);
}

bool gui_has_pointer(void) {
    return imgui_wants_pointer();
}

bool gui_takes_text(void) {
    return imgui_wants_text();
}

Box gui_box(const Gui *gui) {
    return (Box){0, 0, (float)gui->size.width / gui->size.scale,
                 (float)gui->size.height / gui->size.scale};
}

// Places for widgets, text and buttons, in the theme's look. Sizes are in the overlay's units, and
// a user's text is only ever text. Nothing here allocates.
#pragma once

#include "ui/gui/gui.h"

#include <imgui_shim.h>
#include <math.h>

static inline float gui_pixels(const Gui *gui, float units) {
    return roundf(units * gui->size.scale);
}

// Places. Each takes a gui_end.

// A part of the window, with sharp corners.
void gui_begin_area(Gui *gui, const char *id, Box box, float padding_x, float padding_y,
                    Color color);

// One that floats over the rest, as high as what it holds.
typedef struct GuiCard {
    const char *id;
    float place[2];
    float anchor[2]; // the point of the card, in shares of its size, that lies at `place`
    float width;     // 0 to fit what it holds
    Color color;
    bool is_ghost, has_border, is_in_front;
} GuiCard;

void gui_begin_card(Gui *gui, const GuiCard *card);
// A card in the middle of the dimmed window, which takes the pointer from all that lies under it.
// Returns whether the user has clicked beside it.
bool gui_begin_dialog(Gui *gui, const char *id, float width);
void gui_end(void);

// Layout

// What is left of the place, from where the next widget goes.
Box gui_room(const Gui *gui);
void gui_move_to(const Gui *gui, float x, float y);
void gui_space(const Gui *gui, float height);
static inline void gui_same_line(void) {
    imgui_same_line();
}

// Text

typedef struct GuiText {
    char text[sizeof(Error)];
} GuiText;

// As it can be given to Dear ImGui. Past `most_width`, unless that is 0, it loses its middle.
GuiText gui_shown(Gui *gui, const char *text, float most_width);
float gui_text_width(Gui *gui, const char *text);
float gui_paragraph_height(Gui *gui, const char *text, float width);

// One line, no wider than the room.
void gui_line(Gui *gui, Color color, const char *text);
// Wrapped at `width`, or with 0 at the room's.
void gui_paragraph(Gui *gui, Color color, const char *text, float width);
// These take no room. The text's middle is at y.
void gui_draw_text(Gui *gui, float x, float y, Color color, Align align, float most_width,
                   const char *text);
void gui_draw_small_text(Gui *gui, float x, float y, Color color, Align align, const char *text);
void gui_draw_box(const Gui *gui, Box box, float radius, Color color);
void gui_draw_outline(const Gui *gui, Box box, float width, Color color);
void gui_draw_image(const Gui *gui, Box box, const Texture *texture);
// A key's name on a cap that ends at `right`. Returns its width.
float gui_draw_key(Gui *gui, float right, float y, const char *name);

// Buttons

typedef enum ButtonLook { LOOK_FIELD, LOOK_FLAT, LOOK_CHOSEN, LOOK_PRIMARY } ButtonLook;

typedef struct GuiButton {
    const char *label, *hint;
    const char *key; // named in the hint; may be NULL
    ButtonLook look;
    float width; // 0 to fit the label
    bool is_disabled;
} GuiButton;

bool gui_button(Gui *gui, GuiButton button);
// A row of a list, as wide as the room, for the caller to draw in. `box` gets its place.
bool gui_list_row(Gui *gui, const char *id, float height, bool is_chosen, Box *box);
// Gives the last widget a hint.
void gui_hint(Gui *gui, const char *hint, const char *key);

// Fields. Each returns whether the user has changed the value.

static inline float gui_field_height(const Gui *gui) {
    return imgui_frame_height() / gui->size.scale;
}

// `shown` stands in for the name of `*index`, unless it is NULL.
bool gui_choice(Gui *gui, const char *id, float width, const char *const *names, int32_t *index,
                const char *shown);
bool gui_input(Gui *gui, const char *id, float width, const char *placeholder, char *text,
               size_t size, bool takes_focus);

typedef struct Slide {
    float least, most, step;
    bool is_logarithmic;
    const char *shown; // in place of the number; our own text, with no % in it
} Slide;

// With Ctrl, a click lets the user type any number.
bool gui_slider(Gui *gui, const char *id, float width, Slide slide, float *value);

// Call it first in every popup, so that Escape closes that.
void gui_heed_escape(const Gui *gui);

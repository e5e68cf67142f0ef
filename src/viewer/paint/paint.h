// Painting a terrain in the window, and flipping it between live and baked. paint.c keeps the
// strokes and the stage in step, paint_input.c answers the user, and paint_overlay.c draws.
#pragma once

#include "platform/window.h"
#include "terrain/painting.h"
#include "ui/overlay.h"
#include "viewer/paint/baked.h"

typedef struct Viewer Viewer;

// What waits for the user to say whether unsaved strokes are kept.
typedef enum Question { QUESTION_NONE, QUESTION_QUIT, QUESTION_REPLACE } Question;

// Zeroed at first.
typedef struct Painter {
    bool on;
    Painting *painting; // from the first P, for as long as the splat maps are the same files
    Brush brush;
    Image tip;
    bool stroking;

    Question question;
    Request replacement; // for QUESTION_REPLACE
    bool may_discard;    // the user has said so, and hasn't painted since

    bool shows_baked;
    uint32_t bake_size;
    BakedView baked;
} Painter;

// `brush` is an image file, or NULL for the round brush. Needs no context.
bool painter_start(Painter *painter, const char *brush, Error *error);
// Before the stage goes.
void painter_clear(Painter *painter);

// Call it before each frame: uploads what was painted, and returns the stage to draw.
const Stage *paint_prepare_frame(Viewer *viewer);

// With unsaved strokes, both ask the user and return false, and carry on when they are answered.
bool paint_lets_quit(Viewer *viewer);
// On true the painter has moved to `stage`, which the caller must now show.
bool paint_lets_replace(Viewer *viewer, const Stage *stage);

// Each says in the window how it went.
void paint_switch_on(Viewer *viewer);
bool paint_save(Viewer *viewer);

// Where the cursor meets the terrain, while painting is on.
bool paint_pick(const Viewer *viewer, float hit[3]);

// Both return whether the event is used up.
bool paint_takes_key(Viewer *viewer, const Event *event);
bool paint_takes_pointer(Viewer *viewer, const Event *event);

// The brush's ring and the list of layers; and the question, which goes over everything else.
void paint_draw(const Viewer *viewer, Overlay *overlay);
void paint_draw_question(const Viewer *viewer, Overlay *overlay);
bool paint_has_palette(const Viewer *viewer);
// Whether the cursor is on that list, and on which line: 0 is the title, and the layers follow.
bool paint_palette_at_cursor(const Viewer *viewer, uint32_t *line);

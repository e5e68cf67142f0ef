// The state of the window, shared by its parts: viewer.c runs the loop and draws, viewer_load.c
// replaces the stage, and viewer_input.c answers the user.
#pragma once

#include "app/controls.h"
#include "app/hud.h"
#include "app/load.h"
#include "app/paint.h"
#include "app/panel.h"
#include "app/tally.h"

typedef enum LoadCause {
    CAUSE_NONE,
    CAUSE_FILE_CHANGED, // a failure is expected to be mended by the next save
    CAUSE_USER,         // a failure takes the request back
} LoadCause;

typedef struct Viewer {
    ViewPlan plan; // as the user has changed it; its request may be ahead of the stage's
    Window *window;
    WindowSize size;
    Canvas canvas;
    Tally tally;
    Stage *stage; // NULL until the first load ends
    Look look;
    Frame home; // as the stage first framed it
    bool paused;
    bool dirty; // the window must be drawn again
    bool quit;
    bool failed; // with `error`; only before there was a picture
    Error error;

    Load *load;
    LoadCause cause, next_cause;
    Subject loading_subject;
    bool load_cancelled;
    Watch *watch, *shader_watch;
    GArray *sources;       // of Source, for the stage
    GPtrArray *file_lists; // every list of dropped files, since requests borrow them
    GPtrArray *images;     // what the arrow keys step through
    bool had_bad_files;
    char complaint[sizeof(Error)]; // the last one made

    Controls controls;
    Panel panel;
    Hud hud;
    Painter painter;
    bool dragging_wipe;
    float cursor[2];    // in pixels; negative when outside
    int64_t explain_at; // when to explain the pixel under the cursor; 0 for never
    bool explanation_is_old;
} Viewer;

// Loads the plan's request, as soon as any earlier load has ended.
void viewer_load(Viewer *viewer, LoadCause cause);
// Once a turn of the loop: notices changed files, uploads for a moment, and swaps the stage.
void viewer_advance_loading(Viewer *viewer);
// Shows an error that the window survives, and passes it on unless it is the same as the last.
void viewer_complain(Viewer *viewer, const char *text);

// An EventHandler.
void viewer_handle(void *context, const Event *event);

// Draws the stage alone into the canvas, at the window's size.
bool viewer_draw_stage(Viewer *viewer, Error *error);

static inline float viewer_aspect(const Viewer *viewer) {
    return (float)MAX(viewer->size.width, 1U) / (float)MAX(viewer->size.height, 1U);
}

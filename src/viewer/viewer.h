// The state of the window, shared by its parts: viewer.c runs the loop and draws, viewer_load.c
// replaces the stage, viewer_input.c answers the user, and viewer_messages.c tells them of trouble.
#pragma once

#include "render/present.h"
#include "stage/load.h"
#include "ui/hud.h"
#include "ui/panel.h"
#include "ui/tally.h"
#include "viewer/controls.h"
#include "viewer/paint/paint.h"
#include "viewer/reload.h"

typedef enum LoadCause {
    CAUSE_NONE,
    CAUSE_FILE_CHANGED, // a failure is expected to be mended by the next save
    CAUSE_USER,         // a failure takes the request back
} LoadCause;

typedef struct Messages {
    Listener listener; // queues warnings, from any thread
    const Listener *terminal;
    GAsyncQueue *warnings;
    GHashTable *told; // the texts that the terminal has had
} Messages;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): there is one, grouped by topic
typedef struct Viewer {
    ViewPlan plan; // as the user has changed it; its request may be ahead of the stage's
    Window *window;
    WindowSize size;
    Canvas canvas;
    Presenter presenter;
    Tally tally;
    Stage *stage; // NULL until the first load ends
    Shot shot;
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
    Reload reload;
    GPtrArray *file_lists; // every list of dropped files, since requests borrow them
    GPtrArray *images;     // what the arrow keys step through
    bool had_bad_files;
    Messages messages;

    Controls controls;
    Panel panel;
    Hud hud;
    Painter painter;
    uint32_t dragged_wipe; // the variant whose left edge is held; 0 for none
    float cursor[2];       // in pixels; negative when outside
    int64_t explain_at;    // when to explain the pixel under the cursor; 0 for never
    bool explanation_is_old;
} Viewer;

// Loads the plan's request, as soon as any earlier load has ended.
void viewer_load(Viewer *viewer, LoadCause cause);
// Once a turn of the loop: notices changed files, uploads for a moment, and swaps the stage.
void viewer_advance_loading(Viewer *viewer);
// After a resize: frames the stage anew, unless the user has moved the camera.
void viewer_refit(Viewer *viewer);

void messages_start(Messages *messages, const Listener *terminal);
void messages_clear(Messages *messages);
// Once a turn of the loop.
void viewer_show_warnings(Viewer *viewer);
// An error stays on the screen until the next load, or a click on it.
void viewer_complain(Viewer *viewer, const char *text);
void viewer_complain_of_all(Viewer *viewer, const GPtrArray *texts);
// For when their causes may have changed, so that the same words would be news again.
void viewer_forget_complaints(Viewer *viewer);

// An EventHandler.
void viewer_handle(void *context, const Event *event);

// Draws the stage alone into the canvas, at the window's size.
bool viewer_draw_stage(Viewer *viewer, Error *error);

static inline bool viewer_is_visible(const Viewer *viewer) {
    return viewer->size.width > 0 && viewer->size.height > 0;
}

static inline float viewer_aspect(const Viewer *viewer) {
    return (float)MAX(viewer->size.width, 1U) / (float)MAX(viewer->size.height, 1U);
}

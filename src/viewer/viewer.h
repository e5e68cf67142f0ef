// The state of the window, which the files beside this one share. Tools see only tool.h.
#pragma once

#include "jobs/recorder.h"
#include "render/present.h"
#include "stage/load.h"
#include "ui/hud.h"
#include "ui/panel.h"
#include "ui/tally.h"
#include "viewer/browse/browser.h"
#include "viewer/controls.h"
#include "viewer/reload.h"
#include "viewer/tools.h"

typedef enum LoadCause {
    CAUSE_NONE,
    CAUSE_DRAFTS,       // only sharpens what is shown, so any other cause comes first
    CAUSE_FILE_CHANGED, // a failure is expected to be mended by the next save
    CAUSE_USER,         // a failure takes the request back
} LoadCause;

// Zeroed while there is none.
typedef struct Recording {
    Recorder *recorder;
    Clip clip;
    bool takes_frames; // else the last ones are being encoded
    int64_t next_at;   // when the next is due
} Recording;

// In the overlay's units.
typedef struct WindowLayout {
    Box frame, top_bar;
    bool is_docked;       // else the top bar lies over the frame, and the other two are empty
    Box status_bar, side; // the second holds the panel, or the grid's scroll bar
} WindowLayout;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): there is one, grouped by topic
typedef struct Viewer {
    ViewPlan plan; // as the user has changed it; its request may be ahead of the stage's
    Window *window;
    WindowSize window_size;
    WindowLayout layout;
    WindowSize size;    // of the frame
    uint32_t frame_top; // in the window's pixels
    Gui *gui;
    Canvas canvas;
    Presenter presenter;
    Tally tally;
    Stage *stage; // NULL until the first load ends
    Shot shot;
    Frame home; // as the stage first framed it
    Recording recording;
    bool paused;
    bool dirty; // the frame must be drawn again; the widgets know that for themselves
    bool quit;
    bool failed; // with `error`; only before there was a picture
    Error error;

    Load *load;
    LoadCause cause, next_cause;
    Request loading_request, shown_request; // as the plan had them, with no trial
    bool load_cancelled;
    int64_t preview_at; // when the pictures that have come may next be shown
    Reload reload;
    GPtrArray *file_lists; // every list of files that were opened, since requests borrow them
    GPtrArray *dropped;    // the last of them, until its texture sets have been offered
    GPtrArray *images;     // what the arrow keys step through
    bool had_bad_files;
    Messages messages;

    Browser browser;
    bool leaves_grid;   // once the load has worked
    bool steps_in_grid; // the subject is a tile, and the arrow keys lead to its neighbours
    bool is_named_for_grid;
    bool keeps_spot; // of a flat view, when they do

    Controls controls;
    float backdrop_size; // of the stage, for scene_is_backdrop
    Panel panel;
    Hud hud;
    Question question;
    Tools tools;
    uint32_t presses_on_stage; // in a row
    uint32_t dragged_wipe;     // the variant whose left edge is held; 0 for none
    float cursor[2];           // in the frame's pixels; negative when outside
    int64_t explain_at;        // when to explain the pixel under the cursor; 0 for never
    bool explanation_is_old;
    int64_t draw_microseconds; // of the last frame, unless that was the first, which compiles
} Viewer;

// Gives the canvas the size of the frame.
bool viewer_fit_canvas(Viewer *viewer, Error *error);
// Draws the stage or the grid into the canvas, with nothing over it.
bool viewer_draw_picture(Viewer *viewer, Error *error);

// Bits of Situation.
uint32_t viewer_situation(const Viewer *viewer);

static inline bool viewer_shows_stage(const Viewer *viewer) {
    return viewer->stage && !viewer->browser.is_shown;
}

static inline bool viewer_is_visible(const Viewer *viewer) {
    return viewer->size.width > 0 && viewer->size.height > 0;
}

// The state of the window, which the files beside this one share. Tools see only tool.h.
#pragma once

#include "jobs/recorder.h"
#include "render/present.h"
#include "stage/load.h"
#include "ui/hud.h"
#include "ui/panel.h"
#include "ui/tally.h"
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
    Recording recording;
    bool paused;
    bool dirty; // the window must be drawn again
    bool quit;
    bool failed; // with `error`; only before there was a picture
    Error error;

    Load *load;
    LoadCause cause, next_cause;
    Subject loading_subject;
    bool load_cancelled;
    int64_t preview_at; // when the pictures that have come may next be shown
    Reload reload;
    GPtrArray *file_lists; // every list of dropped files, since requests borrow them
    GPtrArray *dropped;    // the last of them, until its texture sets have been offered
    GPtrArray *images;     // what the arrow keys step through
    bool had_bad_files;
    Messages messages;

    Controls controls;
    float backdrop_size; // of the stage, for scene_is_backdrop
    Panel panel;
    Hud hud;
    Question question;
    Tools tools;
    uint32_t dragged_wipe; // the variant whose left edge is held; 0 for none
    float cursor[2];       // in pixels; negative when outside
    int64_t explain_at;    // when to explain the pixel under the cursor; 0 for never
    bool explanation_is_old;
    int64_t draw_microseconds; // of the last frame, unless that was the first, which compiles
} Viewer;

// Gives the canvas the size of the window.
bool viewer_fit_canvas(Viewer *viewer, Error *error);
// Draws the stage alone into the canvas, at the window's size.
bool viewer_draw_stage(Viewer *viewer, Error *error);

static inline bool viewer_is_visible(const Viewer *viewer) {
    return viewer->size.width > 0 && viewer->size.height > 0;
}

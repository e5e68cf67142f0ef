// All that a tool, such as painting, knows of the window: what it is given, and what it is asked.
// A new tool is a folder here and a row of TOOLS in tools.c.
#pragma once

#include "ui/panel.h"
#include "ui/question.h"
#include "viewer/messages.h"

typedef enum Wish {
    WISH_NONE,
    WISH_QUIT,
    WISH_LOAD,   // the wished request, in place of the plan's
    WISH_RELOAD, // the plan or the trial has changed
    WISH_OPEN,   // the wished file
} Wish;

// The window keeps it up to date.
typedef struct ToolHost {
    const Stage *stage; // NULL until the first load ends
    Programs *programs;
    Window *window;
    const WindowSize *size; // of the frame
    const float *cursor;    // x and y in the frame's pixels; negative when outside
    const Canvas *canvas;
    Messages *messages;
    Question *question; // there is one at a time

    // A tool may change these.
    ViewPlan *plan;
    Shot *shot;
    Panel *panel;
    Trial trial; // for the next load of the same image; its owner keeps the file

    // A tool sets these, and the window then acts on them.
    bool needs_frame;
    Wish wish;
    Request wished_request;
    const char *wished_file;
} ToolHost;

typedef enum PointerUse {
    POINTER_IGNORED,
    POINTER_FOLLOWED, // the tool draws at the cursor, and the camera still gets the event
    POINTER_TAKEN,
} PointerUse;

// Where a tool may put widgets. The first are the panel's tabs.
typedef enum ToolPlace {
    PLACE_VIEW_TAB = TAB_VIEW, // above the settings
    PLACE_FIX_TAB = TAB_FIX,
    PLACE_EXPORT_TAB = TAB_EXPORT,
    PLACE_PAINT_TAB = TAB_PAINT,
    PLACE_FOOTER,   // of the panel, under any tab
    PLACE_STATUS,   // one line
    PLACE_FLOATING, // in cards of its own, while the frame fills the window
} ToolPlace;

// `self` is what `create` returned. The functions after `move_to` are called only with a stage.
// `lets_go`, `takes_pointer` and `stage_to_draw` may be NULL.
typedef struct Tool {
    // There is no OpenGL context yet.
    void *(*create)(ToolHost *host, const ViewPlan *plan, Error *error);
    // The stage and the context still exist.
    void (*destroy)(void *self);

    // Whether the stage may give way to `next`, or with NULL whether the window may close. A tool
    // that refuses asks the user a question, and afterwards wishes for the same again.
    bool (*lets_go)(void *self, const Stage *next);
    // Just before `next` takes the place of the host's stage, if there is one.
    void (*move_to)(void *self, const Stage *next, bool files_changed);

    // Once a turn of the loop, whether or not a frame follows.
    void (*update)(void *self);
    // Before the window's own keys. Returns whether the key is used up.
    bool (*takes_key)(void *self, const Event *event);
    // After the widgets and the wipes, and before the camera.
    PointerUse (*takes_pointer)(void *self, const Event *event);
    // Before each frame: `stage`, or one to draw in its place.
    const Stage *(*stage_to_draw)(void *self, const Stage *stage);
    // Over the picture. `frame` is in the overlay's units.
    void (*draw)(const void *self, Overlay *overlay, Box frame);
    // In each pass of the widgets, for each place that shows.
    void (*lay_out)(void *self, Gui *gui, ToolPlace place);
} Tool;

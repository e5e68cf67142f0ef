// All that a tool, such as painting, knows of the window: what it is given, and what it is asked.
// A new tool is a folder here and a row of TOOLS in tools.c.
#pragma once

#include "ui/question.h"
#include "viewer/messages.h"

typedef enum Wish { WISH_NONE, WISH_QUIT, WISH_LOAD } Wish;

// The window keeps it up to date.
typedef struct ToolHost {
    const Stage *stage; // NULL until the first load ends
    Programs *programs;
    const Camera *camera;
    const WindowSize *size;
    const float *cursor; // x and y in pixels; negative when outside
    Messages *messages;
    Question *question; // there is one at a time

    // A tool sets these in answer to an event, and the window then acts on them.
    Wish wish;
    Request wished_request; // for WISH_LOAD
} ToolHost;

typedef enum PointerUse {
    POINTER_IGNORED,
    POINTER_FOLLOWED, // the tool draws at the cursor, and the camera still gets the event
    POINTER_TAKEN,
} PointerUse;

// `self` is what `create` returned. The functions after `move_to` are called only with a stage.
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
    // After the panel and the wipes, and before the camera.
    PointerUse (*takes_pointer)(void *self, const Event *event);
    // Before each frame: `stage`, or one to draw in its place.
    const Stage *(*stage_to_draw)(void *self, const Stage *stage);
    // Under the window's own cards. `frame` is the window, in the overlay's units.
    void (*draw)(const void *self, Overlay *overlay, Box frame);
} Tool;

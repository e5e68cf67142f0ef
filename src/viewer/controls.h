// The keys and the mouse that move the camera and the light.
#pragma once

#include "platform/window.h"
#include "ui/canvas.h"

// Zeroed at first.
typedef struct Controls {
    uint32_t held, tapped; // a bit for each flying key; a tap counts for one frame
    bool shift;
    bool dragging;
    Button button;
    float reach; // the size of the scene, which bounds speed and zoom
} Controls;

// Call it whenever the camera is put somewhere new.
void controls_start_from(Controls *controls, const Camera *camera);

// `flat` says that a flat view is shown. Returns whether the look changed.
bool controls_handle(Controls *controls, const Event *event, WindowSize size, bool flat,
                     Shot *shot);
// Flies for `seconds`. Returns whether any key is flying.
bool controls_advance(Controls *controls, double seconds, WindowSize size, bool flat, Shot *shot);

// The keys and the mouse that move the camera, the light and the sky.
#pragma once

#include "stage/shot.h"
#include "viewer/aim.h"
#include "viewer/dolly.h"

// How far the camera's target can be trusted as the point to orbit about.
typedef enum Pivot {
    PIVOT_CHOSEN, // by framing or by the last orbit
    PIVOT_GIVEN,  // by a scene or an option, which may only have meant a direction
    PIVOT_LOST,   // the camera has gone elsewhere since
} Pivot;

typedef struct Drag {
    bool is_on, has_moved;
    bool turns_sky; // if it is the right button's
    Button button;
    float start[2];
    float depth; // of the point that a pan has grabbed
} Drag;

// Set `eyes`, and zero the rest. The window keeps `eyes.size` and `flat` up to date.
typedef struct Controls {
    Eyes eyes;
    bool flat; // a flat view is shown

    uint32_t held, tapped; // a bit for each flying key; the second since the last frame
    bool shift;
    double velocity[3]; // right, up and forward, as shares of the full speed
    float faster;       // the doublings of that speed, which the wheel sets
    float reach;        // the size of the scene, which bounds speed and zoom
    Drag drag;
    Pivot pivot;
    Dolly dolly;

    // Of the last turn of the wheel.
    float wheel_at[2];
    float clearance;
    bool has_anchor;  // the dolly's is still under that pixel
    bool has_sighted; // since the last frame
    Spring flat_zoom;

    bool follows; // the camera is to keep up with an object that it went to
    uint32_t followed;
} Controls;

// Call it whenever the camera is put somewhere new.
void controls_start_from(Controls *controls, const Camera *camera, Pivot pivot);
// The same, but takes the camera there smoothly.
void controls_glide_to(Controls *controls, const Camera *camera, Pivot pivot);

// Returns whether the shot changed.
bool controls_handle(Controls *controls, const Event *event, Shot *shot);
// Flies, zooms and glides for `seconds`. Returns whether any of them is going on.
bool controls_advance(Controls *controls, double seconds, Shot *shot);
// Whether there is more of that to come.
bool controls_are_moving(const Controls *controls);
// Puts the camera where it is coming to rest.
void controls_settle(Controls *controls, Shot *shot);

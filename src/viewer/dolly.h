// The ways in which the camera moves, at once or eased. It knows no keys and no scene.
#pragma once

#include "scene/camera.h"
#include "viewer/easing.h"

// Zeroed, it is at rest.
typedef struct Dolly {
    // A zoom draws the camera along the line to its anchor, which therefore stays put on the
    // screen.
    Spring zoom; // in halvings of the distance
    vec3 anchor;
    vec3 forward; // the direction of view meanwhile
    float nearest;
    // A glide goes from one camera to another.
    Spring glide; // from 1 to 0
    Camera from, to;
} Dolly;

// Moves the target along the line of sight, so the picture stays as it is.
void camera_focus(Camera *camera, float distance);
// Along the camera's own axes.
void camera_move(Camera *camera, float right, float up, float forward);
// Both turn the view, in radians and short of the poles: about the target, or about the camera.
void camera_orbit(Camera *camera, float right, float down);
void camera_look(Camera *camera, float right, float down);

// Adds to the zoom, which ends between `nearest` and `farthest` from the anchor, or where the
// camera is if that is outside them. The target comes to lie at the anchor's depth.
void dolly_zoom(Dolly *dolly, const Camera *camera, const vec3 anchor, float halvings,
                float nearest, float farthest);
void dolly_glide(Dolly *dolly, const Camera *from, const Camera *to);
// Shifts the camera, and all that it is heading for.
void dolly_carry(Dolly *dolly, const vec3 offset, Camera *camera);

// With INFINITY, to the end. Returns whether the camera moved.
bool dolly_advance(Dolly *dolly, double seconds, Camera *camera);

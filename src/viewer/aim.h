// What the user means by pointing, worked out from what is drawn there. Places are in pixels.
#pragma once

#include "platform/window.h"
#include "scene/camera.h"

typedef struct Sighting {
    float depth; // of the surface, along the line of sight
    uint32_t object;
    vec3 box[2];        // that holds the object where it is now, however it spins
    bool is_backdrop;   // see scene_is_backdrop
    bool is_ground;     // a backdrop, a terrain or an endless floor: a place, and not a thing
    bool spins, passes; // right now: it turns; it is carried along an orbit
} Sighting;

// False where the pixel shows only the background.
typedef bool SightFunction(void *context, uint32_t x, uint32_t y, Sighting *sighting);

typedef struct Eyes {
    SightFunction *sight;
    void *context;
    const Camera *camera;
    WindowSize size;
} Eyes;

// False outside the window too.
bool aim_sight(const Eyes *eyes, float x, float y, Sighting *sighting);
// The point at that depth behind the middle of the pixel.
void aim_point(const Eyes *eyes, float x, float y, float depth, vec3 point);
// How far short of the sighted point the camera must stop, so that a spinning object cannot hit it.
float aim_clearance(const Eyes *eyes, const Sighting *sighting, const vec3 point);

// How far ahead the thing in the middle of the window is, or failing that, one near it; else 0.
float aim_pivot_depth(const Eyes *eyes);
// Whether something that stays where it is stands between the camera and its target.
bool aim_target_is_hidden(const Eyes *eyes);

// A camera that looks in the same direction at what was sighted at (x, y), from near by.
Camera aim_visit(const Eyes *eyes, const Sighting *sighting, float x, float y);

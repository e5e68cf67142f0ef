#include "viewer/controls.h"

#include "ui/keys.h"

#include <string.h>

// Right, up and forward, for the keys of ACTION_FLY in their order.
static const float FLIGHTS[][3] = {{0, 0, 1}, {-1, 0, 0}, {0, 0, -1},
                                   {1, 0, 0}, {0, -1, 0}, {0, 1, 0}};

#define RADIANS_A_PIXEL 0.006F
#define ZOOM_A_NOTCH 0.2F // these two in powers of two
#define SPEED_A_NOTCH 0.25F
#define MOST_FASTER 6.0F
#define TAP_SECONDS (1.0 / 60) // for a key that is up again before a frame has seen it

static void forget_the_way(Controls *controls, Pivot pivot) {
    controls->pivot = pivot;
    controls->has_anchor = controls->follows = false;
}

void controls_start_from(Controls *controls, const Camera *camera, Pivot pivot) {
    forget_the_way(controls, pivot);
    controls->reach = camera_distance(camera);
    controls->dolly = (Dolly){0};
    controls->flat_zoom = (Spring){0};
    memset(controls->velocity, 0, sizeof controls->velocity);
}

void controls_glide_to(Controls *controls, const Camera *camera, Pivot pivot) {
    controls_start_from(controls, camera, pivot);
    dolly_glide(&controls->dolly, controls->eyes.camera, camera);
}

// Towards the horizon of a lake, one notch or one pixel would leave the whole scene behind.
static float within_reach(const Controls *controls, float depth) {
    return fminf(depth, 10 * fmaxf(camera_distance(controls->eyes.camera), controls->reach));
}

static void find_pivot(Controls *controls, Camera *camera) {
    const bool is_lost = controls->pivot == PIVOT_GIVEN ? aim_target_is_hidden(&controls->eyes)
                                                        : controls->pivot == PIVOT_LOST;
    const float depth = is_lost && !controls->follows ? aim_pivot_depth(&controls->eyes) : 0;
    if (depth > 0) {
        camera_focus(camera, within_reach(controls, depth));
    }
    controls->pivot = PIVOT_CHOSEN;
}

// Not when the button goes down, since looking draws the scene, and a click needs none of it.
static void begin_drag(Controls *controls, Camera *camera) {
    Drag *drag = &controls->drag;
    Sighting grabbed;
    if (drag->button == BUTTON_LEFT) {
        find_pivot(controls, camera);
    } else if (drag->button == BUTTON_MIDDLE) {
        const bool is_hit = aim_sight(&controls->eyes, drag->start[0], drag->start[1], &grabbed);
        drag->depth = is_hit ? within_reach(controls, grabbed.depth) : camera_distance(camera);
    }
    drag->has_moved = true;
}

// The light follows the cursor, as the camera sees it.
static void move_light(Frame *frame, float right, float down) {
    CameraAxes axes = camera_axes(&frame->camera);
    glm_vec3_rotate(frame->light.direction, right, axes.up);
    glm_vec3_rotate(frame->light.direction, down, axes.right);
    frame->light.is_aimed = true;
}

static void drag(Controls *controls, const Event *event, Frame *frame) {
    Camera *camera = &frame->camera;
    if (dolly_advance(&controls->dolly, INFINITY, camera) || !controls->drag.has_moved) {
        begin_drag(controls, camera);
    }
    const WindowSize size = controls->eyes.size;
    const float right = event->dx / size.scale * RADIANS_A_PIXEL;
    const float down = event->dy / size.scale * RADIANS_A_PIXEL;
    // A pixel's width at a depth of 1.
    const float a_pixel = 2 * camera_half_height(camera) / (float)MAX(size.height, 1U);
    const float grabbed = a_pixel * controls->drag.depth;
    if (controls->drag.button == BUTTON_LEFT) {
        camera_orbit(camera, right, down);
        controls->has_anchor = false;
    } else if (controls->drag.button == BUTTON_MIDDLE) {
        camera_move(camera, -event->dx * grabbed, event->dy * grabbed, 0);
        forget_the_way(controls, PIVOT_LOST);
    } else if (controls->drag.turns_sky) {
        // What lights the near side of an object follows the cursor.
        frame->sky_rotation = remainderf(frame->sky_rotation + glm_deg(right), 360);
    } else if (controls->shift && !controls->held) { // while flying, Shift is for speed
        move_light(frame, right, down);
    } else {
        camera_look(camera, 2 * event->dx * a_pixel, 2 * event->dy * a_pixel);
        forget_the_way(controls, PIVOT_LOST);
    }
}

static void zoom(Controls *controls, const Event *event, Camera *camera) {
    Dolly *dolly = &controls->dolly;
    if (spring_is_moving(dolly->glide)) {
        dolly_advance(dolly, INFINITY, camera);
    }
    const bool is_same_spot = controls->has_anchor && controls->wheel_at[0] == event->x &&
                              controls->wheel_at[1] == event->y;
    vec3 anchor;
    glm_vec3_copy(dolly->anchor, anchor);
    Sighting under;
    // A trackpad sends many steps a frame. And what has turned away from under a resting cursor is
    // still what the user is heading for.
    if (!(is_same_spot && controls->has_sighted) &&
        aim_sight(&controls->eyes, event->x, event->y, &under)) {
        aim_point(&controls->eyes, event->x, event->y, within_reach(controls, under.depth), anchor);
        controls->clearance = aim_clearance(&controls->eyes, &under, anchor);
    } else if (!is_same_spot) {
        aim_point(&controls->eyes, event->x, event->y, camera_distance(camera), anchor);
        controls->clearance = controls->reach / 8; // any closer, and a gap is all there is to see
    }
    controls->has_anchor = controls->has_sighted = true;
    controls->pivot = PIVOT_LOST;
    dolly_zoom(dolly, camera, anchor, event->dy * ZOOM_A_NOTCH,
               fmaxf(controls->clearance, controls->reach / 1000), controls->reach * 1000);
}

static void turn_wheel(Controls *controls, const Event *event, Shot *shot) {
    if (controls->flat) {
        controls->flat_zoom.left += event->dy / 2;
    } else if (controls->drag.is_on && controls->drag.button == BUTTON_RIGHT) {
        controls->faster =
            glm_clamp(controls->faster + event->dy * SPEED_A_NOTCH, -MOST_FASTER, MOST_FASTER);
        return;
    } else {
        zoom(controls, event, &shot->frame.camera);
    }
    controls->wheel_at[0] = event->x;
    controls->wheel_at[1] = event->y;
}

static void visit(Controls *controls, const Event *event) {
    Sighting under;
    if (!aim_sight(&controls->eyes, event->x, event->y, &under)) {
        return;
    }
    const Camera there = aim_visit(&controls->eyes, &under, event->x, event->y);
    const float reach = controls->reach; // the scene is as large as it was
    controls_glide_to(controls, &there, PIVOT_CHOSEN);
    controls->reach = reach;
    controls->follows = true;
    controls->followed = under.object;
}

static void track_key(Controls *controls, const Event *event, Camera *camera) {
    const bool down = event->kind == EVENT_KEY_DOWN;
    // A key is let go of whatever else is held by then.
    const KeyPress press = keys_find(SCOPE_WINDOW, down ? event : &(Event){.key = event->key});
    const uint32_t bit = press.action == ACTION_FLY ? 1U << press.index : 0;
    if (event->key == KEY_SHIFT) {
        controls->shift = down;
    } else if (!down) {
        controls->held &= ~bit;
    } else if (bit) {
        controls->held |= bit;
        controls->tapped |= bit;
        dolly_advance(&controls->dolly, INFINITY, camera);
    }
}

bool controls_handle(Controls *controls, const Event *event, Shot *shot) {
    Drag *held = &controls->drag;
    switch (event->kind) {
    case EVENT_KEY_DOWN:
    case EVENT_KEY_UP: track_key(controls, event, &shot->frame.camera); return false;
    case EVENT_BUTTON_DOWN:
        *held = (Drag){.is_on = true,
                       .turns_sky = event->control,
                       .button = event->button,
                       .start = {event->x, event->y}};
        controls->shift = event->shift;
        return false;
    case EVENT_BUTTON_UP:
        // A press that the panel or a tool took never came here.
        if (held->is_on && event->is_double && event->button == BUTTON_LEFT && !controls->flat) {
            visit(controls, event);
        }
        held->is_on &= event->button != held->button;
        return false;
    case EVENT_MOVE:
        if (held->is_on && controls->flat) {
            shot->flat.pan[0] += event->dx;
            shot->flat.pan[1] += event->dy;
        } else if (held->is_on) {
            drag(controls, event, &shot->frame);
        }
        return held->is_on;
    case EVENT_WHEEL: turn_wheel(controls, event, shot); return true;
    default: return false;
    }
}

static double wanted_velocity(const Controls *controls, uint32_t keys, size_t axis) {
    double sum = 0;
    for (uint32_t i = 0; i < G_N_ELEMENTS(FLIGHTS); i++) {
        sum += keys & 1U << i ? FLIGHTS[i][axis] : 0;
    }
    return sum * (controls->shift ? 4 : 1);
}

static bool fly(Controls *controls, double seconds, Shot *shot) {
    vec3 along;
    bool flies = controls->held != 0;
    for (size_t axis = 0; axis < 3; axis++) {
        double *velocity = &controls->velocity[axis];
        *velocity += wanted_velocity(controls, controls->tapped & ~controls->held, axis) *
                     TAP_SECONDS / VELOCITY_LAG;
        flies |= *velocity != 0;
        along[axis] = (float)velocity_step(
            velocity, wanted_velocity(controls, controls->held, axis), seconds);
    }
    controls->tapped = 0;
    if (flies && controls->flat) {
        shot->flat.pan[0] -= along[0] * (float)controls->eyes.size.height;
        shot->flat.pan[1] += along[2] * (float)controls->eyes.size.height;
        flat_camera_zoom(&shot->flat, 2 * along[1], 0, 0);
    } else if (flies) {
        // Slower when zoomed in, but never a crawl.
        Camera *camera = &shot->frame.camera;
        const float speed =
            0.6F * exp2f(controls->faster) * fmaxf(camera_distance(camera), controls->reach / 10);
        camera_move(camera, along[0] * speed, 0, along[2] * speed);
        camera->position[1] += along[1] * speed;
        camera->target[1] += along[1] * speed;
        forget_the_way(controls, PIVOT_LOST);
    }
    return flies;
}

static bool ease(Controls *controls, double seconds, Shot *shot) {
    const WindowSize size = controls->eyes.size;
    const bool zooms_flat = spring_is_moving(controls->flat_zoom);
    if (zooms_flat) {
        flat_camera_zoom(&shot->flat, spring_step(&controls->flat_zoom, seconds),
                         controls->wheel_at[0] - size.width / 2.0,
                         controls->wheel_at[1] - size.height / 2.0);
    }
    controls->has_sighted = false;
    return dolly_advance(&controls->dolly, seconds, &shot->frame.camera) || zooms_flat;
}

bool controls_advance(Controls *controls, double seconds, Shot *shot) {
    const bool eases = ease(controls, seconds, shot);
    return fly(controls, seconds, shot) || eases;
}

bool controls_are_moving(const Controls *controls) {
    return (controls->held | controls->tapped) || spring_is_moving(controls->dolly.zoom) ||
           spring_is_moving(controls->dolly.glide);
}

void controls_settle(Controls *controls, Shot *shot) {
    ease(controls, INFINITY, shot);
    if (!controls->held) {
        fly(controls, INFINITY, shot);
    }
}

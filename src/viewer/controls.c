#include "viewer/controls.h"

#include "ui/keys.h"

// Right, up and forward, for the keys of ACTION_FLY in their order.
static const float FLIGHTS[][3] = {{0, 0, 1}, {-1, 0, 0}, {0, 0, -1},
                                   {1, 0, 0}, {0, -1, 0}, {0, 1, 0}};

#define RADIANS_A_PIXEL 0.006F
#define ZOOM_A_NOTCH 0.2F // powers of two

static float distance_to_target(const Camera *camera) {
    const float distance = glm_vec3_distance((float *)camera->position, (float *)camera->target);
    return distance > 0 ? distance : 1;
}

void controls_start_from(Controls *controls, const Camera *camera) {
    controls->reach = distance_to_target(camera);
}

static void move(Camera *camera, float right, float up, float forward) {
    CameraAxes axes = camera_axes(camera);
    vec3 step = {0};
    glm_vec3_muladds(axes.right, right, step);
    glm_vec3_muladds(axes.up, up, step);
    glm_vec3_muladds(axes.forward, forward, step);
    glm_vec3_add(camera->position, step, camera->position);
    glm_vec3_add(camera->target, step, camera->target);
}

// The direction of view after a turn to the right and downwards, short of the poles.
static void turn(const Camera *camera, float right, float down, vec3 forward) {
    const CameraAxes axes = camera_axes(camera);
    const float steepest = glm_rad(89.5F);
    const float yaw = atan2f(axes.right[2], axes.right[0]) + right;
    const float pitch =
        glm_clamp(asinf(glm_clamp(axes.forward[1], -1, 1)) - down, -steepest, steepest);
    glm_vec3_copy((vec3){sinf(yaw) * cosf(pitch), sinf(pitch), -cosf(yaw) * cosf(pitch)}, forward);
}

static void stand_back(Camera *camera, vec3 forward, float distance) {
    glm_vec3_copy(camera->target, camera->position);
    glm_vec3_muladds(forward, -distance, camera->position);
}

// The light follows the cursor, as the camera sees it.
static void move_light(Frame *frame, float right, float down) {
    CameraAxes axes = camera_axes(&frame->camera);
    glm_vec3_rotate(frame->light, right, axes.up);
    glm_vec3_rotate(frame->light, down, axes.right);
}

static void drag(const Controls *controls, const Event *event, WindowSize size, Frame *frame) {
    Camera *camera = &frame->camera;
    const float distance = distance_to_target(camera);
    const float right = event->dx / size.scale * RADIANS_A_PIXEL;
    const float down = event->dy / size.scale * RADIANS_A_PIXEL;
    // What lies at the target's distance stays under the cursor.
    const float a_pixel = 2 * tanf(glm_rad(camera->fov) / 2) / (float)MAX(size.height, 1U);
    vec3 forward;
    if (controls->button == BUTTON_LEFT) {
        turn(camera, right, down, forward);
        stand_back(camera, forward, distance);
    } else if (controls->button == BUTTON_MIDDLE) {
        move(camera, -event->dx * a_pixel * distance, event->dy * a_pixel * distance, 0);
    } else if (controls->shift) {
        move_light(frame, right, down);
    } else {
        turn(camera, 2 * event->dx * a_pixel, 2 * event->dy * a_pixel, forward);
        glm_vec3_copy(camera->position, camera->target);
        glm_vec3_muladds(forward, distance, camera->target);
    }
}

static void zoom(const Controls *controls, float notches, Camera *camera) {
    CameraAxes axes = camera_axes(camera);
    const float distance = distance_to_target(camera) * exp2f(-notches * ZOOM_A_NOTCH);
    stand_back(camera, axes.forward,
               glm_clamp(distance, controls->reach / 1000, controls->reach * 1000));
}

static void track_key(Controls *controls, const Event *event) {
    const bool down = event->kind == EVENT_KEY_DOWN;
    // A key is let go of whatever else is held by then.
    const KeyPress press = keys_find(SCOPE_WINDOW, down ? event : &(Event){.key = event->key});
    const uint32_t bit = press.action == ACTION_FLY ? 1U << press.index : 0;
    if (event->key == KEY_SHIFT) {
        controls->shift = down;
    } else if (!down) {
        controls->held &= ~bit;
    } else {
        controls->held |= bit;
        controls->tapped |= bit;
    }
}

bool controls_handle(Controls *controls, const Event *event, WindowSize size, bool flat,
                     Shot *shot) {
    switch (event->kind) {
    case EVENT_KEY_DOWN:
    case EVENT_KEY_UP: track_key(controls, event); return false;
    case EVENT_BUTTON_DOWN:
        controls->dragging = true;
        controls->button = event->button;
        controls->shift = event->shift;
        return false;
    case EVENT_BUTTON_UP: controls->dragging &= event->button != controls->button; return false;
    case EVENT_MOVE:
        if (controls->dragging && flat) {
            shot->flat.pan[0] += event->dx;
            shot->flat.pan[1] += event->dy;
        } else if (controls->dragging) {
            drag(controls, event, size, &shot->frame);
        }
        return controls->dragging;
    case EVENT_WHEEL:
        if (flat) {
            flat_camera_zoom(&shot->flat, event->dy / 2, event->x - size.width / 2.0,
                             event->y - size.height / 2.0);
        } else {
            zoom(controls, event->dy, &shot->frame.camera);
        }
        return true;
    default: return false;
    }
}

bool controls_advance(Controls *controls, double seconds, WindowSize size, bool flat, Shot *shot) {
    const uint32_t keys = controls->held | controls->tapped;
    controls->tapped = 0;
    if (!keys) {
        return false;
    }
    vec3 along = {0};
    for (uint32_t i = 0; i < G_N_ELEMENTS(FLIGHTS); i++) {
        if (keys & 1U << i) {
            glm_vec3_muladds((float *)FLIGHTS[i], (float)seconds * (controls->shift ? 4.0F : 1.0F),
                             along);
        }
    }
    if (flat) {
        shot->flat.pan[0] -= along[0] * (float)size.height;
        shot->flat.pan[1] += along[2] * (float)size.height;
        flat_camera_zoom(&shot->flat, 2 * along[1], 0, 0);
        return true;
    }
    // Slower when zoomed in, but never a crawl.
    Camera *camera = &shot->frame.camera;
    const float speed = 0.6F * fmaxf(distance_to_target(camera), controls->reach / 10);
    move(camera, along[0] * speed, 0, along[2] * speed);
    camera->position[1] += along[1] * speed;
    camera->target[1] += along[1] * speed;
    return true;
}

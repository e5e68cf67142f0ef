#include "viewer/dolly.h"

// A direction of view. Yaw 0 is along -Z, and grows to the right.
typedef struct Heading {
    float yaw, pitch;
} Heading;

static Heading heading_of(const Camera *camera) {
    const CameraAxes axes = camera_axes(camera);
    return (Heading){.yaw = atan2f(axes.right[2], axes.right[0]),
                     .pitch = asinf(glm_clamp(axes.forward[1], -1, 1))};
}

// Puts `to` at a distance from `from` along the heading.
static void step_along(const vec3 from, Heading heading, float distance, vec3 to) {
    const float steepest = glm_rad(89.5F);
    const float yaw = heading.yaw, pitch = glm_clamp(heading.pitch, -steepest, steepest);
    glm_vec3_copy((float *)from, to);
    glm_vec3_muladds((vec3){sinf(yaw) * cosf(pitch), sinf(pitch), -cosf(yaw) * cosf(pitch)},
                     distance, to);
}

static Heading turned(const Camera *camera, float right, float down) {
    const Heading heading = heading_of(camera);
    return (Heading){.yaw = heading.yaw + right, .pitch = heading.pitch - down};
}

static void aim_along(Camera *camera, vec3 forward, float distance) {
    glm_vec3_copy(camera->position, camera->target);
    glm_vec3_muladds(forward, distance, camera->target);
}

void camera_focus(Camera *camera, float distance) {
    CameraAxes axes = camera_axes(camera);
    aim_along(camera, axes.forward, distance);
}

static void shift(Camera *camera, const vec3 offset) {
    glm_vec3_add(camera->position, (float *)offset, camera->position);
    glm_vec3_add(camera->target, (float *)offset, camera->target);
}

void camera_move(Camera *camera, float right, float up, float forward) {
    CameraAxes axes = camera_axes(camera);
    vec3 step = {0};
    glm_vec3_muladds(axes.right, right, step);
    glm_vec3_muladds(axes.up, up, step);
    glm_vec3_muladds(axes.forward, forward, step);
    shift(camera, step);
}

void camera_orbit(Camera *camera, float right, float down) {
    step_along(camera->target, turned(camera, right, down), -camera_distance(camera),
               camera->position);
}

void camera_look(Camera *camera, float right, float down) {
    step_along(camera->position, turned(camera, right, down), camera_distance(camera),
               camera->target);
}

void dolly_zoom(Dolly *dolly, const Camera *camera, const vec3 anchor, float halvings,
                float nearest, float farthest) {
    CameraAxes axes = camera_axes(camera);
    if (!spring_is_moving(dolly->zoom)) {
        glm_vec3_copy(axes.forward, dolly->forward);
    }
    glm_vec3_copy((float *)anchor, dolly->anchor);
    const float distance = glm_vec3_distance((float *)camera->position, dolly->anchor);
    dolly->nearest = fminf(nearest, distance);
    // Cut short here, it slows down before the limit and does not bump into it.
    dolly->zoom.left =
        fmin(fmax(dolly->zoom.left + halvings, log2f(distance / fmaxf(farthest, distance))),
             log2f(distance / dolly->nearest));
}

static void advance_zoom(Dolly *dolly, double seconds, Camera *camera) {
    vec3 to_anchor;
    glm_vec3_sub(dolly->anchor, camera->position, to_anchor);
    const float depth = glm_vec3_dot(to_anchor, dolly->forward);
    if (!(depth > 0)) { // the keys have flown past it
        dolly->zoom = (Spring){0};
        return;
    }
    const float least = fminf(dolly->nearest / glm_vec3_norm(to_anchor), 1);
    const float scale = fmaxf((float)exp2(-spring_step(&dolly->zoom, seconds)), least);
    glm_vec3_muladds(to_anchor, 1 - scale, camera->position);
    aim_along(camera, dolly->forward, depth * scale);
}

void dolly_glide(Dolly *dolly, const Camera *from, const Camera *to) {
    *dolly = (Dolly){.glide.left = 1, .from = *from, .to = *to};
}

// Round the target and not through it, as a straight line between the two might go.
static void advance_glide(Dolly *dolly, double seconds, Camera *camera) {
    spring_step(&dolly->glide, seconds);
    *camera = dolly->to;
    if (!spring_is_moving(dolly->glide)) {
        return;
    }
    const float left = (float)dolly->glide.left;
    const Heading first = heading_of(&dolly->from), last = heading_of(&dolly->to);
    const Heading heading = {.yaw = last.yaw + left * remainderf(first.yaw - last.yaw, 2 * GLM_PIf),
                             .pitch = glm_lerp(last.pitch, first.pitch, left)};
    const float distance =
        glm_lerp(camera_distance(&dolly->to), camera_distance(&dolly->from), left);
    glm_vec3_lerp(dolly->to.target, dolly->from.target, left, camera->target);
    step_along(camera->target, heading, -distance, camera->position);
}

void dolly_carry(Dolly *dolly, const vec3 offset, Camera *camera) {
    shift(camera, offset);
    shift(&dolly->from, offset);
    shift(&dolly->to, offset);
    glm_vec3_add(dolly->anchor, (float *)offset, dolly->anchor);
}

bool dolly_advance(Dolly *dolly, double seconds, Camera *camera) {
    const bool glides = spring_is_moving(dolly->glide), zooms = spring_is_moving(dolly->zoom);
    if (glides) {
        advance_glide(dolly, seconds, camera);
    } else if (zooms) {
        advance_zoom(dolly, seconds, camera);
    }
    return glides || zooms;
}

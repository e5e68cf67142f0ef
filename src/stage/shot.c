#include "stage/shot.h"

#include "scene/bounds.h"

#include <string.h>

// About how much of the frame's width a subject takes that was framed in its middle.
static float subject_width(const Stage *stage, const Camera *camera, float aspect) {
    const Request *request = &stage->request;
    if (view_is_flat(request->view)) {
        const Texture *texture = asset_texture(stage->variants[0].asset);
        return fminf((float)texture->width / (float)texture->height / aspect, 1);
    }
    if (!stage->content->scene->auto_frame) {
        return 1;
    }
    vec3 low, high;
    scene_bounds(stage->content->scene, low, high);
    const float distance = glm_vec3_distance((float *)camera->position, (float *)camera->target);
    const float seen = 2 * distance * camera_half_height(camera) * aspect;
    // The box of a spinning object is wider than the object ever is.
    const float width = (high[0] - low[0]) * (stage->moves ? 0.8F : 1);
    return width < seen ? fmaxf(width / seen, 0.25F) : 1;
}

// Equal parts of the subject: equal parts of the frame would leave the outer ones empty.
static void place_edges(const Stage *stage, float aspect, Shot *shot) {
    const uint32_t count = stage->request.variant_count;
    const float width = count > 2 ? subject_width(stage, &shot->frame.camera, aspect) : 1;
    for (uint32_t i = 1; i < count; i++) {
        shot->edges[i] = 0.5F + width * ((float)i / (float)count - 0.5F);
    }
}

Shot plan_first_shot(const ViewPlan *plan, const Stage *stage, float aspect) {
    Shot shot = {
        .frame = stage_frame(stage, aspect), .inspection = plan->inspection, .apart_stops = 3};
    shot.inspection.surface.face = plan->request.face;
    shot.inspection.surface.layer = plan->request.layer;
    place_edges(stage, aspect, &shot);
    shot.frame.time = plan->time;
    shot.frame.exposure = plan->exposure;
    if (plan->has_light) {
        memcpy(shot.frame.light.direction, plan->light, sizeof plan->light);
        shot.frame.light.is_aimed = true;
    }
    if (plan->has_intensity) {
        shot.frame.light.intensity = plan->intensity;
    }
    if (plan->has_sky_rotation) {
        shot.frame.sky_rotation = plan->sky_rotation;
    }
    return shot;
}

Plate *shot_plate(const Shot *shot, const Stage *stage, uint32_t variant) {
    return shot->stand_in ? shot->stand_in : stage->variants[variant].plate;
}

Arrangement shot_arrangement(const Shot *shot, const Stage *stage, uint32_t variant, uint32_t width,
                             uint32_t height) {
    const Plate *plate = shot_plate(shot, stage, variant), *first = stage->variants[0].plate;
    return arrange(&plate->stored.numbers, plate == first ? NULL : &first->stored.numbers,
                   &shot->inspection, shot->flat, width, height);
}

void shot_circle(Shot *shot, double from, double to, uint32_t height) {
    Camera *camera = &shot->frame.camera;
    const double angle = 2 * G_PI * (to - from), radius = height / 20.0;
    const double x = camera->position[0] - camera->target[0];
    const double z = camera->position[2] - camera->target[2];
    // As a step from where it is, which is exact for no turn at all.
    camera->position[0] += (float)(x * (cos(angle) - 1) + z * sin(angle));
    camera->position[2] += (float)(z * (cos(angle) - 1) - x * sin(angle));
    shot->flat.pan[0] += radius * (sin(2 * G_PI * to) - sin(2 * G_PI * from));
    shot->flat.pan[1] += radius * (cos(2 * G_PI * to) - cos(2 * G_PI * from));
}

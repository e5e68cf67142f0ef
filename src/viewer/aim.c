#include "viewer/aim.h"

bool aim_sight(const Eyes *eyes, float x, float y, Sighting *sighting) {
    return x >= 0 && y >= 0 && x < (float)eyes->size.width && y < (float)eyes->size.height &&
           eyes->sight(eyes->context, (uint32_t)x, (uint32_t)y, sighting);
}

void aim_point(const Eyes *eyes, float x, float y, float depth, vec3 point) {
    CameraAxes axes = camera_axes(eyes->camera);
    vec3 ray;
    camera_pixel_ray(eyes->camera, (float)MAX(eyes->size.width, 1U),
                     (float)MAX(eyes->size.height, 1U), x, y, ray);
    glm_vec3_copy((float *)eyes->camera->position, point);
    glm_vec3_muladds(ray, depth / glm_vec3_dot(ray, axes.forward), point);
}

static bool box_holds(const Sighting *sighting, const vec3 point) {
    vec3 *box = (vec3 *)sighting->box;
    vec3 nearest;
    glm_vec3_maxv((float *)point, box[0], nearest);
    glm_vec3_minv(nearest, box[1], nearest);
    return glm_vec3_distance(nearest, (float *)point) <= glm_aabb_size(box) / 1000;
}

float aim_clearance(const Eyes *eyes, const Sighting *sighting, const vec3 point) {
    const float *eye = eyes->camera->position;
    if (!sighting->spins || box_holds(sighting, eye)) {
        return 0;
    }
    // The share of the way back to the camera at which the line leaves the box.
    float inside = 1;
    for (size_t axis = 0; axis < 3; axis++) {
        const float back = eye[axis] - point[axis];
        if (back != 0) {
            inside = fminf(inside, (sighting->box[back > 0][axis] - point[axis]) / back);
        }
    }
    return fmaxf(inside, 0) * glm_vec3_distance((float *)eye, (float *)point) +
           glm_aabb_size((vec3 *)sighting->box) / 100;
}

static bool sight_from_middle(const Eyes *eyes, float right, float down, Sighting *sighting) {
    const float height = (float)eyes->size.height;
    return aim_sight(eyes, (float)eyes->size.width / 2 + right * height, (0.5F + down) * height,
                     sighting);
}

// A thing that is seen whole turns best about its middle, and a larger one about its surface.
static float pivot_depth_of(const Eyes *eyes, const Sighting *sighting) {
    const Camera *camera = eyes->camera;
    CameraAxes axes = camera_axes(camera);
    vec3 *box = (vec3 *)sighting->box;
    vec3 middle, size;
    glm_aabb_center(box, middle);
    glm_vec3_sub(middle, (float *)camera->position, middle);
    glm_vec3_sub(box[1], box[0], size);
    const float depth = glm_vec3_dot(middle, axes.forward);
    const bool is_seen_whole = glm_vec3_max(size) < 2 * depth * camera_half_height(camera);
    return is_seen_whole && !sighting->is_ground ? fmaxf(depth, sighting->depth) : sighting->depth;
}

static bool is_a_subject(const Sighting *sighting) {
    return !sighting->is_backdrop && !sighting->passes;
}

float aim_pivot_depth(const Eyes *eyes) {
    enum { RINGS = 2, SPOKES = 8 };
    const float ring_step = 0.14F; // of the window's height
    Sighting middle, near_by;
    const bool is_hit = sight_from_middle(eyes, 0, 0, &middle);
    if (is_hit && is_a_subject(&middle)) {
        return pivot_depth_of(eyes, &middle);
    }
    // The middle of the window is only roughly where the eye rests.
    float depth = is_hit && !middle.passes ? middle.depth : INFINITY;
    bool has_subject = false;
    for (int32_t ring = 1; ring <= RINGS && !has_subject; ring++) {
        for (int32_t spoke = 0; spoke < SPOKES; spoke++) {
            const float angle = 2 * GLM_PIf * (float)spoke / SPOKES;
            const float radius = ring_step * (float)ring;
            if (sight_from_middle(eyes, radius * cosf(angle), radius * sinf(angle), &near_by) &&
                is_a_subject(&near_by)) {
                has_subject = true;
                depth = fminf(depth, pivot_depth_of(eyes, &near_by));
            }
        }
    }
    return isfinite(depth) ? depth : is_hit ? middle.depth : 0;
}

bool aim_target_is_hidden(const Eyes *eyes) {
    const float slack = 0.98F; // the middle pixel is half a pixel off the line of sight
    Sighting middle;
    return sight_from_middle(eyes, 0, 0, &middle) && !middle.passes &&
           middle.depth < slack * camera_distance(eyes->camera) &&
           (middle.is_ground || !box_holds(&middle, eyes->camera->target));
}

Camera aim_visit(const Eyes *eyes, const Sighting *sighting, float x, float y) {
    const float breathing_room = 1.25F, approach = 0.4F;
    Camera camera = *eyes->camera;
    CameraAxes axes = camera_axes(&camera);
    float distance = approach * sighting->depth;
    if (sighting->is_ground || box_holds(sighting, camera.position)) {
        aim_point(eyes, x, y, sighting->depth, camera.target);
    } else {
        camera_frame(&camera, window_aspect(eyes->size), sighting->box[0], sighting->box[1]);
        distance = breathing_room * camera_distance(&camera);
    }
    glm_vec3_copy(camera.target, camera.position);
    glm_vec3_muladds(axes.forward, -distance, camera.position);
    return camera;
}

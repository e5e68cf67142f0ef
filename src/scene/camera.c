#include "scene/camera.h"

// cglm's own gives up on anything shorter than FLT_EPSILON, which a tiny model's view may be.
static bool normalize(vec3 vector) {
    const float length = hypotf(hypotf(vector[0], vector[1]), vector[2]);
    if (length < FLT_MIN) {
        return false;
    }
    glm_vec3_divs(vector, length, vector);
    return true;
}

CameraAxes camera_axes(const Camera *camera) {
    CameraAxes axes;
    glm_vec3_sub((float *)camera->target, (float *)camera->position, axes.forward);
    if (!normalize(axes.forward)) {
        glm_vec3_copy((vec3){0, 0, -1}, axes.forward);
    }
    glm_vec3_cross(axes.forward, GLM_YUP, axes.right);
    if (!normalize(axes.right)) {
        glm_vec3_copy(GLM_XUP, axes.right);
    }
    glm_vec3_cross(axes.right, axes.forward, axes.up);
    return axes;
}

float camera_distance(const Camera *camera) {
    const float distance = glm_vec3_distance((float *)camera->position, (float *)camera->target);
    return distance > 0 ? distance : 1;
}

float camera_near(const Camera *camera) {
    return 0.01F * glm_clamp(camera_distance(camera), 1e-6F, 1);
}

float camera_half_height(const Camera *camera) {
    return tanf(glm_rad(camera->fov) / 2);
}

static void set_row(mat4 matrix, int row, vec3 axis, float scale, const vec3 origin) {
    for (int column = 0; column < 3; column++) {
        matrix[column][row] = axis[column] * scale;
    }
    matrix[3][row] = -glm_vec3_dot(axis, (float *)origin) * scale;
}

void camera_view_projection(const Camera *camera, float aspect, mat4 matrix) {
    CameraAxes axes = camera_axes(camera);
    glm_mat4_zero(matrix);
    set_row(matrix, 0, axes.right, 1 / (camera_half_height(camera) * aspect), camera->position);
    set_row(matrix, 1, axes.up, 1 / camera_half_height(camera), camera->position);
    matrix[3][2] = camera_near(camera);
    set_row(matrix, 3, axes.forward, 1, camera->position);
}

void camera_ray(const Camera *camera, float aspect, float x, float y, vec3 direction) {
    CameraAxes axes = camera_axes(camera);
    glm_vec3_copy(axes.forward, direction);
    glm_vec3_muladds(axes.right, x * camera_half_height(camera) * aspect, direction);
    glm_vec3_muladds(axes.up, y * camera_half_height(camera), direction);
    glm_vec3_normalize(direction);
}

void camera_pixel_ray(const Camera *camera, float width, float height, float x, float y,
                      vec3 direction) {
    camera_ray(camera, width / height, (2 * floorf(x) + 1) / width - 1,
               1 - (2 * floorf(y) + 1) / height, direction);
}

void camera_frame(Camera *camera, float aspect, const vec3 low, const vec3 high) {
    const float margin = 1.04F;
    CameraAxes axes = camera_axes(camera);
    glm_vec3_center((float *)low, (float *)high, camera->target);
    float distance = 0;
    for (unsigned corner = 0; corner < 8; corner++) {
        vec3 offset;
        for (unsigned axis = 0; axis < 3; axis++) {
            offset[axis] = (corner >> axis & 1 ? high[axis] : low[axis]) - camera->target[axis];
        }
        const float extent = fmaxf(fabsf(glm_vec3_dot(offset, axes.right)) / aspect,
                                   fabsf(glm_vec3_dot(offset, axes.up)));
        distance = fmaxf(distance, extent * margin / camera_half_height(camera) -
                                       glm_vec3_dot(offset, axes.forward));
    }
    glm_vec3_copy(camera->target, camera->position);
    glm_vec3_muladds(axes.forward, distance > 0 ? -distance : -1, camera->position);
}

bool cameras_equal(const Camera *a, const Camera *b) {
    return glm_vec3_eqv((float *)a->position, (float *)b->position) &&
           glm_vec3_eqv((float *)a->target, (float *)b->target) && a->fov == b->fov;
}

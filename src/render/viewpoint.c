#include "render/viewpoint.h"

#include "render/moving_object.h"

_Static_assert(MIP_COLORS == MIP_LEVEL_COLORS, "shaders and legend share the mip colours");

Color mip_level_color(uint32_t level) {
    static const Color colors[MIP_LEVEL_COLORS] = {
        {230, 60, 60, 255},  {245, 150, 40, 255},  {240, 225, 70, 255},  {80, 190, 80, 255},
        {60, 200, 210, 255}, {60, 110, 230, 255},  {150, 80, 220, 255},  {240, 120, 200, 255},
        {150, 100, 60, 255}, {180, 235, 190, 255}, {140, 140, 150, 255}, {245, 245, 245, 255},
    };
    return colors[MIN(level, MIP_LEVEL_COLORS - 1U)];
}

// A point is inside the region when left w <= x <= right w, and likewise for y, in clip space.
// Each of those is a plane, made of two rows of the matrix.
static void find_frustum(Viewpoint *view) {
    const Rect region = view->region;
    const float width = (float)view->width;
    const float height = (float)view->height;
    const struct {
        size_t row;
        float sign, bound;
    } sides[] = {
        {0, 1, 2 * (float)region.x / width - 1},
        {0, -1, 2 * (float)(region.x + region.width) / width - 1},
        {1, 1, 1 - 2 * (float)(region.y + region.height) / height},
        {1, -1, 1 - 2 * (float)region.y / height},
        {2, -1, 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        float *plane = view->planes[i];
        for (size_t column = 0; column < 4; column++) {
            const float *entries = view->view_projection[column];
            plane[column] = sides[i].sign * (entries[sides[i].row] - sides[i].bound * entries[3]);
        }
        glm_vec4_scale(plane, 1 / glm_vec3_norm(plane), plane);
    }
}

void viewpoint_aim(Viewpoint *view) {
    Camera camera = view->frame->camera;
    const float aspect = (float)view->width / (float)view->height;
    const float half_height = tanf(glm_rad(camera.fov) / 2);
    CameraAxes axes = camera_axes(&camera);
    camera_view_projection(&camera, aspect, view->view_projection);
    glm_vec3_copy(camera.position, view->eye);
    glm_vec3_scale(axes.right, half_height * aspect, view->right);
    glm_vec3_scale(axes.up, half_height, view->up);
    glm_vec3_copy(axes.forward, view->forward);
    view->near = camera_near(&camera);
    view->focal = (float)view->height / 2 / half_height;
    find_frustum(view);
    glm_vec4_copy((vec4){0, 0, 0, FLT_MAX}, view->planes[PLANE_MIRROR]);
}

Viewpoint viewpoint_reflected(const Viewpoint *view, const vec4 plane, Rect region) {
    // p - 2 (n . p + d) n
    mat4 reflection = GLM_MAT4_IDENTITY_INIT;
    for (size_t column = 0; column < 4; column++) {
        for (size_t row = 0; row < 3; row++) {
            reflection[column][row] -= 2 * plane[row] * plane[column];
        }
    }
    Viewpoint seen = *view;
    seen.reflected = true;
    seen.region = region;
    glm_mat4_mul(seen.view_projection, reflection, seen.view_projection);
    glm_mat4_mulv3(reflection, seen.eye, 1, seen.eye);
    glm_mat4_mulv3(reflection, seen.right, 0, seen.right);
    glm_mat4_mulv3(reflection, seen.up, 0, seen.up);
    glm_mat4_mulv3(reflection, seen.forward, 0, seen.forward);
    find_frustum(&seen);
    memcpy(seen.planes[PLANE_MIRROR], plane, sizeof(vec4));
    return seen;
}

bool viewpoint_upload(const Viewpoint *view, Error *error) {
    ViewBlock values = {.frame_size = {(float)view->width, (float)view->height},
                        .focal = view->focal,
                        .near = view->near,
                        .exposure = exp2f(view->frame->exposure),
                        .samples = view->target->samples,
                        .probe_page = view->probe_page};
    time_to_ticks(view->frame->time, values.ticks);
    memcpy(values.view_projection, view->view_projection, sizeof(mat4));
    memcpy(values.eye, view->eye, sizeof(vec3));
    memcpy(values.light, view->frame->light, sizeof(vec3));
    glm_vec3_normalize(values.light);
    memcpy(values.planes, view->planes, sizeof values.planes);
    memcpy(values.ray_right, view->right, sizeof(vec3));
    memcpy(values.ray_up, view->up, sizeof(vec3));
    memcpy(values.ray_forward, view->forward, sizeof(vec3));
    color_to_linear(view->background, values.background);
    for (uint32_t level = 0; level < MIP_COLORS; level++) {
        color_to_linear(mip_level_color(level), values.mip_colors[level]);
    }
    return ring_push_uniforms(view->ring, &values, sizeof values, BLOCK_VIEW, error);
}

bool viewpoint_make_room(const Viewpoint *view, Error *error) {
    enum { MUCH = 4 << 20 };
    if (ring_unfenced(view->ring) < MUCH) {
        return true;
    }
    ring_fence(view->ring);
    return viewpoint_upload(view, error); // its own block lay before the fence
}

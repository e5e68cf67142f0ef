#include "render/viewpoint.h"

#include "render/blocks.h"
#include "render/ticks.h"

_Static_assert(MIP_COLORS == MIP_LEVEL_COLORS, "shaders and legend share the mip colours");

// A point is inside the region when left w <= x <= right w, and likewise for y, in clip space.
// Each of those is a plane, made of two rows of the matrix.
static void find_frustum(Viewpoint *viewpoint) {
    const Rect region = viewpoint->region;
    const float width = (float)viewpoint->width;
    const float height = (float)viewpoint->height;
    const struct {
        size_t row;
        float sign, bound;
    } sides[] = {
        {.row = 0, .sign = 1, .bound = 2 * (float)region.x / width - 1},
        {.row = 0, .sign = -1, .bound = 2 * (float)(region.x + region.width) / width - 1},
        {.row = 1, .sign = 1, .bound = 1 - 2 * (float)(region.y + region.height) / height},
        {.row = 1, .sign = -1, .bound = 1 - 2 * (float)region.y / height},
        {.row = 2, .sign = -1, .bound = 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        float *plane = viewpoint->planes[i];
        for (size_t column = 0; column < 4; column++) {
            const float *entries = viewpoint->view_projection[column];
            plane[column] = sides[i].sign * (entries[sides[i].row] - sides[i].bound * entries[3]);
        }
        glm_vec4_scale(plane, 1 / glm_vec3_norm(plane), plane);
    }
}

void viewpoint_aim(Viewpoint *viewpoint) {
    Camera camera = viewpoint->frame->camera;
    const float aspect = (float)viewpoint->width / (float)viewpoint->height;
    const float half_height = camera_half_height(&camera);
    CameraAxes axes = camera_axes(&camera);
    camera_view_projection(&camera, aspect, viewpoint->view_projection);
    glm_vec3_copy(camera.position, viewpoint->eye);
    glm_vec3_scale(axes.right, half_height * aspect, viewpoint->right);
    glm_vec3_scale(axes.up, half_height, viewpoint->up);
    glm_vec3_copy(axes.forward, viewpoint->forward);
    viewpoint->near = camera_near(&camera);
    viewpoint->focal = (float)viewpoint->height / 2 / half_height;
    find_frustum(viewpoint);
    glm_vec4_copy((vec4){0, 0, 0, 1e30F}, viewpoint->planes[PLANE_MIRROR]); // all is far before it
}

Viewpoint viewpoint_reflected(const Viewpoint *viewpoint, const vec4 plane, Rect region) {
    // p - 2 (n . p + d) n
    mat4 reflection = GLM_MAT4_IDENTITY_INIT;
    for (size_t column = 0; column < 4; column++) {
        for (size_t row = 0; row < 3; row++) {
            reflection[column][row] -= 2 * plane[row] * plane[column];
        }
    }
    Viewpoint seen = *viewpoint;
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

Viewpoint viewpoint_shrunk(const Viewpoint *viewpoint, const Target *target) {
    const float across = (float)target->width / (float)viewpoint->width;
    const float down = (float)target->height / (float)viewpoint->height;
    const Rect all = viewpoint->region;
    const int32_t x = (int32_t)((float)all.x * across), y = (int32_t)((float)all.y * down);
    const int32_t right = (int32_t)ceilf((float)(all.x + all.width) * across);
    const int32_t bottom = (int32_t)ceilf((float)(all.y + all.height) * down);
    Viewpoint shrunk = *viewpoint;
    shrunk.target = target;
    shrunk.width = target->width;
    shrunk.height = target->height;
    shrunk.focal *= down;
    shrunk.region = (Rect){.x = x,
                           .y = y,
                           .width = MIN(right, (int32_t)target->width) - x,
                           .height = MIN(bottom, (int32_t)target->height) - y};
    find_frustum(&shrunk);
    return shrunk;
}

void viewpoint_clear(const Viewpoint *viewpoint) {
    target_bind(viewpoint->target);
    target_scissor(viewpoint->target, viewpoint->region);
    vec4 background;
    color_to_linear(viewpoint->background, background);
    target_clear_color(background);
    target_clear_depth(viewpoint->target, 0); // depth is reversed, so 0 is the farthest
}

bool viewpoint_upload(const Viewpoint *viewpoint, Error *error) {
    const float turn = glm_rad(fmodf(viewpoint->frame->sky_rotation, 360));
    ViewBlock values = {.frame_size = {(float)viewpoint->width, (float)viewpoint->height},
                        .sky_turn = {cosf(turn), sinf(turn)},
                        .time = (float)viewpoint->frame->time,
                        .light_intensity =
                            light_intensity(&viewpoint->frame->light, viewpoint->shadow_texel > 0),
                        .focal = viewpoint->focal,
                        .near = viewpoint->near,
                        .shadow_texel = viewpoint->shadow_texel,
                        .exposure = exp2f(viewpoint->frame->exposure),
                        .samples = viewpoint->target->samples,
                        .probe_page = viewpoint->probe_page,
                        .weighed_layer = viewpoint->frame->weighed_layer};
    time_to_ticks(viewpoint->frame->time, values.ticks);
    memcpy(values.view_projection, viewpoint->view_projection, sizeof(mat4));
    memcpy(values.to_shadow_map, viewpoint->to_shadow_map, sizeof(mat4));
    memcpy(values.eye, viewpoint->eye, sizeof(vec3));
    memcpy(values.light, viewpoint->frame->light.direction, sizeof(vec3));
    glm_vec3_normalize(values.light);
    memcpy(values.planes, viewpoint->planes, sizeof values.planes);
    memcpy(values.ray_right, viewpoint->right, sizeof(vec3));
    memcpy(values.ray_up, viewpoint->up, sizeof(vec3));
    memcpy(values.ray_forward, viewpoint->forward, sizeof(vec3));
    color_to_linear(viewpoint->background, values.background);
    for (uint32_t level = 0; level < MIP_COLORS; level++) {
        color_to_linear(mip_level_color(level), values.mip_colors[level]);
    }
    return ring_push_uniforms(viewpoint->ring, &values, sizeof values, BLOCK_VIEW, error);
}

bool viewpoint_make_room(const Viewpoint *viewpoint, Error *error) {
    enum { MUCH = 4 << 20 };
    if (ring_unfenced(viewpoint->ring) < MUCH) {
        return true;
    }
    ring_fence(viewpoint->ring);
    return viewpoint_upload(viewpoint, error); // its own block lay before the fence
}

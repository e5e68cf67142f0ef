#include "render/pane.h"

// The glass spans `center` +- `across` +- `along`, whose cross product is on its front.
typedef struct Glass {
    vec3 center, across, along;
} Glass;

static Glass glass_of(const Transform *transform, const Batch *batch) {
    const bool is_quad = batch->form.mesh == SHAPE_QUAD;
    Glass glass;
    for (size_t i = 0; i < 3; i++) {
        const float *row = transform->rows[i];
        glass.center[i] = row[3];
        glass.across[i] = row[0] * (batch->form.inside_out ? -0.5F : 0.5F);
        glass.along[i] = is_quad ? row[1] / 2 : -row[2] / 2;
    }
    return glass;
}

// False if the side that the eye is on is culled.
static bool find_plane(Glass glass, const Viewpoint *viewpoint, Cull cull, vec4 plane) {
    glm_vec3_cross(glass.across, glass.along, plane);
    glm_vec3_normalize(plane);
    plane[3] = -glm_vec3_dot(plane, glass.center);
    const float side = plane_distance(plane, viewpoint->eye);
    glm_vec4_scale(plane, glm_signf(side), plane);
    return side != 0 && cull != (side > 0 ? CULL_FRONT : CULL_BACK);
}

// The pixels that the glass may cover. An edge that passes the near plane is cut off there.
static Rect find_region(Glass glass, const Viewpoint *viewpoint) {
    vec4 corners[4];
    for (size_t i = 0; i < 4; i++) {
        vec3 corner;
        glm_vec3_copy(glass.center, corner);
        glm_vec3_muladds(glass.across, i == 1 || i == 2 ? 1 : -1, corner);
        glm_vec3_muladds(glass.along, i >= 2 ? 1 : -1, corner);
        for (size_t coordinate = 0; coordinate < 4; coordinate++) {
            corners[i][coordinate] = viewpoint_clip(viewpoint, corner, coordinate);
        }
    }
    vec2 low = {FLT_MAX, FLT_MAX};
    vec2 high = {-FLT_MAX, -FLT_MAX};
    for (size_t i = 0; i < 8; i++) {
        float *from = corners[i / 2];
        float *to = corners[(i / 2 + (i % 2 ? 1 : 3)) % 4];
        if (from[3] < viewpoint->near && to[3] < viewpoint->near) {
            continue;
        }
        vec4 point;
        glm_vec4_lerp(
            from, to,
            from[3] < viewpoint->near ? (viewpoint->near - from[3]) / (to[3] - from[3]) : 0, point);
        const float w = fmaxf(point[3], viewpoint->near);
        vec2 pixel = {(1 + point[0] / w) / 2 * (float)viewpoint->width,
                      (1 - point[1] / w) / 2 * (float)viewpoint->height};
        glm_vec2_minv(low, pixel, low);
        glm_vec2_maxv(high, pixel, high);
    }
    const Rect all = viewpoint->region;
    const float right = (float)(all.x + all.width);
    const float bottom = (float)(all.y + all.height);
    const int32_t x = (int32_t)glm_clamp(low[0] - 1, (float)all.x, right);
    const int32_t y = (int32_t)glm_clamp(low[1] - 1, (float)all.y, bottom);
    return (Rect){.x = x,
                  .y = y,
                  .width = (int32_t)glm_clamp(high[0] + 2, (float)x, right) - x,
                  .height = (int32_t)glm_clamp(high[1] + 2, (float)y, bottom) - y};
}

bool pane_find(const Batches *batches, uint32_t object, const Viewpoint *viewpoint, Pane *pane) {
    const Batch *batch = batch_of_object(batches, object);
    const Transform transform =
        object_transform(scene_object(batches->scene, object), viewpoint->frame->time);
    const Glass glass = glass_of(&transform, batch);
    pane->region = find_region(glass, viewpoint);
    return pane->region.width > 0 && pane->region.height > 0 &&
           find_plane(glass, viewpoint, batch->surface->finish.material->cull, pane->plane);
}

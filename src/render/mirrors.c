#include "render/mirrors.h"

#include "gpu/context.h"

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

static void find_mirrors(World *world, const Viewpoint *viewpoint, Mirrors *mirrors) {
    DrawList *list = &world->lists[PASS_MIRRORS];
    draw_list_collect(list, &world->batches, viewpoint);
    for (uint32_t i = 0; i < list->count && mirrors->count < MAX_REFLECTING_MIRRORS; i++) {
        const uint32_t object = list->keys[i].item;
        const Batch *batch = batch_of_object(&world->batches, object);
        const Transform transform =
            object_transform(scene_object(world->batches.scene, object), viewpoint->frame->time);
        const Glass glass = glass_of(&transform, batch);
        const Rect region = find_region(glass, viewpoint);
        const bool on_screen = region.width > 0 && region.height > 0;
        if (on_screen && find_plane(glass, viewpoint, batch->surface->finish.material->cull,
                                    mirrors->planes[mirrors->count])) {
            mirrors->regions[mirrors->count] = region;
            mirrors->keys[mirrors->count++] = list->keys[i];
        }
    }
}

typedef enum GlassDraw { GLASS_DEPTH, GLASS_STENCIL, GLASS_TINT } GlassDraw;

// All three use one program: on NVIDIA, two can give different depths in spite of `invariant`.
static bool draw_glass(World *world, const Viewpoint *viewpoint, const Mirrors *mirrors,
                       uint32_t index, GlassDraw what, Error *error) {
    Viewpoint tinting = *viewpoint;
    tinting.effect = EFFECT_MIRROR_TINT;
    const Batch *batch = batch_of_object(&world->batches, mirrors->keys[index].item);
    Pipeline pipeline = batch_pipeline(batch, &tinting, PASS_MIRRORS);
    pipeline.blend = BLEND_MULTIPLICATIVE;
    pipeline.no_color = what != GLASS_TINT;
    pipeline.stencil = (Stencil){.enabled = what == GLASS_STENCIL,
                                 .ref = 1,
                                 .mask = 1,
                                 .compare = COMPARE_ALWAYS,
                                 .write = true};
    return batches_draw(&world->batches, &tinting, PASS_MIRRORS, &pipeline, &mirrors->keys[index],
                        1, error);
}

// Leaves the depth of all the mirrors, which settles which of them is seen where they overlap.
static bool draw_glass_depths(World *world, const Viewpoint *viewpoint, const Mirrors *mirrors,
                              Error *error) {
    target_clear_depth(viewpoint->target, 0);
    bool drawn = passes_begin(world, viewpoint, error);
    for (uint32_t i = 0; drawn && i < mirrors->count; i++) {
        drawn = draw_glass(world, viewpoint, mirrors, i, GLASS_DEPTH, error);
    }
    return drawn;
}

// Marks the mirror in the stencil, then moves that shape into the depth buffer: as far as can be
// inside, and as near as can be outside, where nothing will pass. That leaves the stencil free
// for the masks of the reflected scene.
static bool cut_hole(World *world, const Viewpoint *viewpoint, const Mirrors *mirrors,
                     uint32_t index, Error *error) {
    const Pipeline inside = {
        .depth_write = true,
        .no_color = true,
        .stencil = {.enabled = true, .ref = 1, .mask = 1, .compare = COMPARE_EQUAL}};
    Pipeline outside = inside;
    outside.stencil.compare = COMPARE_NOTEQUAL;
    bool cut = draw_glass_depths(world, viewpoint, mirrors, error);
    cut = cut && draw_glass(world, viewpoint, mirrors, index, GLASS_STENCIL, error);
    cut = cut && backdrop_draw(world, viewpoint, BACKDROP_FAR, inside, error);
    cut = cut && backdrop_draw(world, viewpoint, BACKDROP_NEAR, outside, error);
    target_clear_stencil();
    return cut;
}

static bool draw_reflection(World *world, const Viewpoint *viewpoint, const Mirrors *mirrors,
                            uint32_t index, Error *error) {
    const Viewpoint reflected =
        viewpoint_reflected(viewpoint, mirrors->planes[index], mirrors->regions[index]);
    target_scissor(viewpoint->target, mirrors->regions[index]);
    gpu_group_begin("reflection");
    bool drawn = cut_hole(world, viewpoint, mirrors, index, error);
    drawn = drawn && passes_begin(world, &reflected, error);
    drawn = drawn && passes_draw(world, &reflected, &mirrors->keys[index], 1, error);
    gpu_group_end();
    return drawn;
}

bool mirrors_draw(World *world, const Viewpoint *viewpoint, Mirrors *mirrors, Error *error) {
    mirrors->count = 0;
    if (viewpoint->effect == VIEW_COLOR) {
        find_mirrors(world, viewpoint, mirrors);
    }
    if (mirrors->count == 0) {
        return passes_begin(world, viewpoint, error);
    }
    gpu_group_begin("mirrors");
    bool drawn = true;
    for (uint32_t i = 0; drawn && i < mirrors->count; i++) {
        drawn = draw_reflection(world, viewpoint, mirrors, i, error);
    }
    target_scissor(viewpoint->target, viewpoint->region);
    drawn = drawn && draw_glass_depths(world, viewpoint, mirrors, error);
    for (uint32_t i = 0; drawn && i < mirrors->count; i++) {
        drawn = draw_glass(world, viewpoint, mirrors, i, GLASS_TINT, error);
    }
    gpu_group_end();
    return drawn;
}

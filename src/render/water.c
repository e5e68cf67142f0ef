#include "render/water.h"

#include "gpu/context.h"

// Ripples hide the detail, so half the width and height will do, at a quarter of the cost.
static bool fit_target(World *world, const Target *frame, Error *error) {
    const TargetDesc size = {.width = (frame->width + 1) / 2,
                             .height = (frame->height + 1) / 2,
                             .samples = frame->samples,
                             .format = frame->format};
    if (!target_fit(&world->reflection, size, error)) {
        return false;
    }
    if (world->uses_stencil) {
        target_require_stencil(world->reflection);
    }
    return true;
}

// All that the ripples, and the filter, can reach from a region.
static Rect within_reach(Rect region, const Target *frame) {
    const int32_t across = (int32_t)(RIPPLE_REACH * frame->width) + 3;
    const int32_t down = (int32_t)(RIPPLE_REACH * frame->height) + 3;
    const int32_t x = MAX(region.x - across, 0), y = MAX(region.y - down, 0);
    return (Rect){.x = x,
                  .y = y,
                  .width = MIN(region.x + region.width + across, (int32_t)frame->width) - x,
                  .height = MIN(region.y + region.height + down, (int32_t)frame->height) - y};
}

bool water_draw_reflection(World *world, const Viewpoint *viewpoint, const DrawKey *water,
                           const Pane *pane, Error *error) {
    if (!fit_target(world, viewpoint->target, error)) {
        return false;
    }
    const Viewpoint reflected =
        viewpoint_reflected(viewpoint, pane->plane, within_reach(pane->region, viewpoint->target));
    const Viewpoint small = viewpoint_shrunk(&reflected, world->reflection);
    gpu_group_begin("water view");
    viewpoint_clear(&small);
    const bool drawn =
        passes_begin(world, &small, error) && passes_draw(world, &small, water, 1, error);
    target_bind_color_texture(world->reflection, UNIT_REFLECTION, world->clamped);
    gpu_group_end();
    target_bind(viewpoint->target);
    target_scissor(viewpoint->target, viewpoint->region);
    return drawn;
}

bool water_draw(World *world, const Viewpoint *viewpoint, const DrawKey *water, Error *error) {
    Viewpoint rippling = *viewpoint;
    rippling.effect = EFFECT_WATER;
    gpu_group_begin("water");
    const bool drawn =
        batches_draw(&world->batches, &rippling, PASS_MIRRORS, NULL, water, 1, error);
    gpu_group_end();
    return drawn;
}

#include "render/frame.h"

#include "gpu/context.h"
#include "render/mirrors.h"

bool frame_draw(World *world, const Frame *frame, Target *target, FrameStats *stats, Error *error) {
    g_assert(!view_is_flat(frame->view));
    Viewpoint viewpoint = {.frame = frame,
                           .target = target,
                           .stats = stats,
                           .ring = world->ring,
                           .background = world->batches.scene->background,
                           .effect = frame->view,
                           .width = target->width,
                           .height = target->height,
                           .region = frame->region.width > 0 ? frame->region : target_rect(target)};
    viewpoint_aim(&viewpoint);

    if (world->uses_stencil) {
        target_require_stencil(target);
    }
    gpu_group_begin("frame");
    const bool needs_shadows = world->shadows && frame->view == VIEW_COLOR;
    bool drawn = !needs_shadows || shadows_draw(world->shadows, &viewpoint, error);
    viewpoint_clear(&viewpoint);
    Mirrors mirrors;
    drawn = drawn && mirrors_draw(world, &viewpoint, &mirrors, error) &&
            passes_draw(world, &viewpoint, mirrors.keys, mirrors.count + mirrors.has_water, error);
    target_bind(target);
    gpu_group_end();
    ring_fence(world->ring);
    return drawn && gpu_check(error);
}

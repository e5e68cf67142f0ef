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
    target_bind(target);
    target_scissor(target, viewpoint.region);
    vec4 background;
    color_to_linear(viewpoint.background, background);
    target_clear_color(background);
    target_clear_depth(target, 0); // depth is reversed, so 0 is the farthest

    Mirrors mirrors;
    const bool drawn = mirrors_draw(world, &viewpoint, &mirrors, error) &&
                       passes_draw(world, &viewpoint, mirrors.keys, mirrors.count, error);
    target_bind(target);
    gpu_group_end();
    ring_fence(world->ring);
    return drawn && gpu_check(error);
}

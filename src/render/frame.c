#include "render/frame.h"

#include "gpu/context.h"
#include "render/mirrors.h"

bool frame_draw(World *world, const Frame *frame, Target *target, FrameStats *stats, Error *error) {
    View view = {.frame = frame,
                 .target = target,
                 .stats = stats,
                 .look = frame->shading,
                 .width = target->width,
                 .height = target->height,
                 .region = frame->region.width > 0 ? frame->region : target_rect(target)};
    view_aim(&view);

    if (world->uses_stencil) {
        target_require_stencil(target);
    }
    target_bind(target);
    target_scissor(target, view.region);
    vec4 background;
    color_to_linear(world->batches.scene->background, background);
    target_clear_color(target, background);
    target_clear_depth(target, 0);

    Mirrors mirrors;
    const bool drawn = mirrors_draw(world, &view, &mirrors, error) &&
                       view_draw(world, &view, mirrors.instances, mirrors.count, error);
    target_bind(target);
    return drawn && gpu_check(error);
}

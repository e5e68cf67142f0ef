#include "render/passes.h"

#include "gpu/context.h"
#include "render/features.h"

bool passes_begin(World *world, const Viewpoint *viewpoint, Error *error) {
    if (world->sky.cube) {
        texture_bind(UNIT_ENVIRONMENT, world->sky.cube, world->clamped);
    }
    if (world->sky.light) {
        sky_light_bind(world->sky.light, world->clamped);
    }
    // Another world, or the overlay, may have used the texture units since.
    world->batches.bound = NULL;
    return viewpoint_upload(viewpoint, error);
}

bool backdrop_draw(World *world, const Viewpoint *viewpoint, Backdrop backdrop, Pipeline pipeline,
                   Error *error) {
    if (!world->backdrops[backdrop]) {
        g_autoptr(GString) sky = g_string_new(NULL);
        if (!world->sky.is_hidden) {
            define_sky(sky, &world->sky);
        }
        const char *const defines[] = {
            [BACKDROP_FAR] = sky->str,
            [BACKDROP_CHECKERBOARD] = "#define CHECKERBOARD\n",
            [BACKDROP_NEAR] = "#define NEAREST\n",
        };
        const ProgramSource source = {
            .vertex = "backdrop.vert", .fragment = "backdrop.frag", .defines = defines[backdrop]};
        world->backdrops[backdrop] = programs_get(world->batches.programs, source, error);
    }
    pipeline.program = world->backdrops[backdrop];
    if (!pipeline.program) {
        return false;
    }
    pipeline_set(&pipeline);
    draw_triangles(world->no_vertices, 3);
    viewpoint->stats->draw_calls++;
    return true;
}

// After the solid objects, so that only the pixels they left are shaded.
static bool draw_sky(World *world, const Viewpoint *viewpoint, Error *error) {
    const bool sky = world->sky.cube && !world->sky.is_hidden && viewpoint->effect == VIEW_COLOR;
    if (viewpoint->effect == EFFECT_PROBE || (!sky && !viewpoint->frame->checkerboard)) {
        return true;
    }
    const Pipeline behind_everything = {.depth_test = true, .depth_compare = COMPARE_GEQUAL};
    gpu_group_begin("sky");
    const bool drawn = backdrop_draw(world, viewpoint, sky ? BACKDROP_FAR : BACKDROP_CHECKERBOARD,
                                     behind_everything, error);
    gpu_group_end();
    return drawn;
}

static void leave_out(DrawList *list, const DrawKey *skipped, uint32_t skipped_count) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        bool keep = true;
        for (uint32_t j = 0; j < skipped_count; j++) {
            keep &= skipped[j].item != list->keys[i].item;
        }
        list->keys[kept] = list->keys[i];
        kept += keep;
    }
    list->count = kept;
}

static bool draw_pass(World *world, const Viewpoint *viewpoint, Pass pass, const DrawKey *skipped,
                      uint32_t skipped_count, Error *error) {
    static const char *const names[PASS_COUNT] = {
        [PASS_MIRRORS] = "plain mirrors",         [PASS_SOLID] = "solids",
        [PASS_STENCIL_WRITE] = "stencil writers", [PASS_STENCIL_TEST] = "stencil testers",
        [PASS_LINES] = "lines and points",        [PASS_BLENDED] = "blended",
    };
    if (!world->has_objects[pass]) {
        return true;
    }
    Culler *culler = world->cullers[pass];
    DrawList *list = &world->lists[pass];
    if (!culler) {
        draw_list_collect(list, &world->batches, viewpoint);
    }
    if (pass == PASS_MIRRORS) {
        leave_out(list, skipped, skipped_count);
    }
    gpu_group_begin(names[pass]);
    const bool drawn = culler ? culler->draw(culler, viewpoint, error)
                              : draw_list_draw(list, &world->batches, viewpoint, error);
    gpu_group_end();
    return drawn;
}

bool passes_draw(World *world, const Viewpoint *viewpoint, const DrawKey *skipped,
                 uint32_t skipped_count, Error *error) {
    bool drawn = true;
    for (Pass pass = 0; drawn && pass < PASS_COUNT; pass++) {
        drawn = (pass != PASS_LINES || draw_sky(world, viewpoint, error)) &&
                draw_pass(world, viewpoint, pass, skipped, skipped_count, error);
    }
    return drawn;
}

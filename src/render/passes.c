#include "render/passes.h"

#include "render/features.h"
#include "shaders/bindings.h"

void view_begin(World *world, const View *view) {
    view_upload(view, world->batches.scene->background, world->view_block);
    if (world->environment) {
        texture_bind(UNIT_ENVIRONMENT, world->environment, world->environment_sampler);
    }
    // Another world, or the overlay, may have used the texture units since.
    world->batches.bound = NULL;
}

bool backdrop_draw(World *world, const View *view, Backdrop backdrop, Pipeline pipeline,
                   Error *error) {
    if (!world->backdrops[backdrop]) {
        const char *const defines[] = {
            [BACKDROP_FAR] = environment_defines(world->environment),
            [BACKDROP_CHECKERBOARD] = "#define CHECKERBOARD\n",
            [BACKDROP_NEAR] = "#define NEAREST\n",
        };
        const ProgramSource source = {"backdrop.vert", "backdrop.frag",
                                      .defines = defines[backdrop]};
        world->backdrops[backdrop] = programs_get(world->batches.programs, source, error);
    }
    pipeline.program = world->backdrops[backdrop];
    if (!pipeline.program) {
        return false;
    }
    pipeline_set(&pipeline);
    draw_triangles(world->no_vertices, 3);
    view->stats->draw_calls++;
    return true;
}

// After the solid objects, so that only the pixels they left are shaded.
static bool draw_sky(World *world, const View *view, Error *error) {
    const bool sky = world->environment && view->look == SHADING_COLOR;
    if (view->look == LOOK_PROBE || (!sky && !view->frame->checkerboard)) {
        return true;
    }
    const Pipeline behind_everything = {.depth_test = true, .depth_compare = COMPARE_GEQUAL};
    return backdrop_draw(world, view, sky ? BACKDROP_FAR : BACKDROP_CHECKERBOARD, behind_everything,
                         error);
}

static bool draw_pass(World *world, const View *view, Pass pass, Error *error) {
    if (pass == PASS_SOLID && world->culler) {
        return world->culler->draw(world->culler, view, error);
    }
    draw_list_collect(&world->lists[pass], &world->batches, view);
    return draw_list_draw(&world->lists[pass], &world->batches, view, error);
}

static bool draw_plain_mirrors(World *world, const View *view, const Instance *skipped,
                               uint32_t skipped_count, Error *error) {
    DrawList *list = &world->lists[PASS_MIRRORS];
    draw_list_collect(list, &world->batches, view);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        bool keep = true;
        for (uint32_t j = 0; j < skipped_count; j++) {
            keep &= skipped[j].object != list->instances[i].object;
        }
        list->instances[kept] = list->instances[i];
        kept += keep;
    }
    list->count = kept;
    return draw_list_draw(list, &world->batches, view, error);
}

bool view_draw(World *world, const View *view, const Instance *skipped, uint32_t skipped_count,
               Error *error) {
    return draw_plain_mirrors(world, view, skipped, skipped_count, error) &&
           draw_pass(world, view, PASS_SOLID, error) &&
           draw_pass(world, view, PASS_STENCIL_WRITE, error) &&
           draw_pass(world, view, PASS_STENCIL_TEST, error) && draw_sky(world, view, error) &&
           draw_pass(world, view, PASS_BLENDED, error);
}

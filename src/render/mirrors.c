#include "render/mirrors.h"

#include "gpu/context.h"
#include "render/water.h"

// The nearest water gets a view of its own too, and comes after the mirrors among the keys.
static void find_mirrors(World *world, const Viewpoint *viewpoint, Mirrors *mirrors) {
    DrawList *list = &world->lists[PASS_MIRRORS];
    draw_list_collect(list, &world->batches, viewpoint);
    DrawKey water = {0};
    for (uint32_t i = 0; i < list->count; i++) {
        const uint32_t object = list->keys[i].item;
        if (batch_of_object(&world->batches, object)->surface->finish.material->is_water) {
            if (!mirrors->has_water &&
                pane_find(&world->batches, object, viewpoint, &mirrors->water)) {
                mirrors->has_water = true;
                water = list->keys[i];
            }
        } else if (mirrors->count < MAX_REFLECTING_MIRRORS &&
                   pane_find(&world->batches, object, viewpoint, &mirrors->panes[mirrors->count])) {
            mirrors->keys[mirrors->count++] = list->keys[i];
        }
    }
    mirrors->keys[mirrors->count] = water;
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
        viewpoint_reflected(viewpoint, mirrors->panes[index].plane, mirrors->panes[index].region);
    target_scissor(viewpoint->target, mirrors->panes[index].region);
    gpu_group_begin("reflection");
    bool drawn = cut_hole(world, viewpoint, mirrors, index, error);
    drawn = drawn && passes_begin(world, &reflected, error);
    drawn = drawn && passes_draw(world, &reflected, &mirrors->keys[index], 1, error);
    gpu_group_end();
    return drawn;
}

static bool draw_mirrors(World *world, const Viewpoint *viewpoint, const Mirrors *mirrors,
                         Error *error) {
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

bool mirrors_draw(World *world, const Viewpoint *viewpoint, Mirrors *mirrors, Error *error) {
    *mirrors = (Mirrors){0};
    if (viewpoint->effect == VIEW_COLOR) {
        find_mirrors(world, viewpoint, mirrors);
    }
    const DrawKey *water = mirrors->has_water ? &mirrors->keys[mirrors->count] : NULL;
    return (!water || water_draw_reflection(world, viewpoint, water, &mirrors->water, error)) &&
           (mirrors->count > 0 ? draw_mirrors(world, viewpoint, mirrors, error)
                               : passes_begin(world, viewpoint, error)) &&
           (!water || water_draw(world, viewpoint, water, error));
}

#include "render/world.h"

#include "gpu/context.h"
#include "render/cull_gpu.h"
#include "render/software/cull_cpu.h"
#include "render/sort_gpu.h"
#include "render/world_parts.h"

const char *const CULLING_NAMES[] = {"auto", "gpu", "cpu", "off", NULL};

// A GPU culls best in a compute shader. A software rasteriser pays for every vertex and instance on
// one thread, and is several times faster when the CPU culls first: see docs/performance.md.
static Culling settle_culling(const WorldDesc *desc) {
    if (desc->culling != CULLING_AUTO) {
        return desc->culling;
    }
    // Culling trusts the meshes, which the user's shader may move, or cut holes in.
    if (programs_are_users(desc->programs)) {
        return CULLING_OFF;
    }
    return gpu_info()->is_software ? CULLING_CPU : CULLING_GPU;
}

static void create_cullers(World *world, Culling culling) {
    if (culling == CULLING_GPU) {
        world->cullers[PASS_SOLID] = gpu_culler_create(&world->batches);
        world->cullers[PASS_BLENDED] = gpu_sorter_create(&world->batches);
    } else if (culling == CULLING_CPU) {
        world->cullers[PASS_SOLID] = cpu_culler_create(&world->batches);
    }
}

World *world_create(const WorldDesc *desc, Error *error) {
    World *world = g_new(World, 1);
    *world = (World){.batches = batches_create(desc),
                     .ring = ring_create("frame data"),
                     .sky = desc->sky,
                     .clamped = sampler_create(&SAMPLING_CLAMPED, "sky and reflection"),
                     .no_vertices = vertex_array_create(NULL, 0, "no vertices")};
    const Culling culling = settle_culling(desc);
    create_cullers(world, culling);
    for (Pass pass = 0; pass < PASS_COUNT; pass++) {
        if (!world->cullers[pass]) {
            world->lists[pass] = draw_list_create(&world->batches, pass, culling != CULLING_OFF);
        }
    }
    bool shows_shadows = false;
    for (uint32_t i = 0; i < world->batches.list->len; i++) {
        const Batch *batch = batch_at(&world->batches, i);
        const Material *material = batch->surface->finish.material;
        world->uses_stencil |=
            (material->mirror && !material->is_water) || material->stencil.enabled;
        shows_shadows |= batch->surface->takes_shadows;
        for (Pass pass = 0; pass < PASS_COUNT; pass++) {
            world->has_objects[pass] |= batch_in_pass(batch, pass);
        }
    }
    world->shadows = shows_shadows ? shadows_create(&world->batches, error) : NULL;
    if ((shows_shadows && !world->shadows) || !gpu_check(error) ||
        !surfaces_check_units(&world->batches.surfaces, error)) {
        world_destroy(world);
        return NULL;
    }
    return world;
}

void world_destroy(World *world) {
    if (!world) {
        return;
    }
    for (Pass pass = 0; pass < PASS_COUNT; pass++) {
        if (world->cullers[pass]) {
            world->cullers[pass]->destroy(world->cullers[pass]);
        }
        draw_list_destroy(&world->lists[pass]);
    }
    batches_destroy(&world->batches);
    ring_destroy(world->ring);
    sampler_destroy(&world->clamped);
    vertex_array_destroy(&world->no_vertices);
    shadows_destroy(world->shadows);
    target_destroy(world->reflection);
    target_destroy(world->probe);
    g_free(world);
}

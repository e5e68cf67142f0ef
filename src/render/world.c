#include "render/world_parts.h"

#include "gpu/context.h"

const char *const CULLING_NAMES[] = {"auto", "gpu", "cpu", "off", NULL};

static bool create_culler(World *world, Culling culling, Error *error) {
    if (culling == CULLING_OFF) {
        return true;
    }
    const bool on_cpu = culling == CULLING_AUTO ? gpu_info()->is_software : culling == CULLING_CPU;
    world->culler =
        on_cpu ? cpu_culler_create(&world->batches) : gpu_culler_create(&world->batches, error);
    return world->culler != NULL;
}

World *world_create(const WorldDesc *desc, Error *error) {
    const Sampling sky = {.filter = FILTER_TRILINEAR, .wrap_u = WRAP_CLAMP, .wrap_v = WRAP_CLAMP};
    World *world = g_new(World, 1);
    *world = (World){.batches = batches_create(desc),
                     .view_block = view_block_create(),
                     .environment = desc->environment,
                     .environment_sampler = sampler_create(&sky, "environment"),
                     .no_vertices = vertex_array_create(NULL, 0, "no vertices")};
    if (!create_culler(world, desc->culling, error) || !gpu_check(error)) {
        world_destroy(world);
        return NULL;
    }
    for (Pass pass = 0; pass < PASS_COUNT; pass++) {
        if (pass != PASS_SOLID || !world->culler) {
            world->lists[pass] =
                draw_list_create(&world->batches, pass, desc->culling != CULLING_OFF);
        }
    }
    for (uint32_t i = 0; i < world->batches.list->len; i++) {
        const Material *material = batch_at(&world->batches, i)->surface->material;
        world->uses_stencil |= material->mirror || material->stencil.enabled;
    }
    return world;
}

void world_destroy(World *world) {
    if (!world) {
        return;
    }
    if (world->culler) {
        world->culler->destroy(world->culler);
    }
    for (Pass pass = 0; pass < PASS_COUNT; pass++) {
        draw_list_destroy(&world->lists[pass]);
    }
    batches_destroy(&world->batches);
    buffer_destroy(&world->view_block);
    sampler_destroy(&world->environment_sampler);
    vertex_array_destroy(&world->no_vertices);
    target_destroy(world->probe);
    g_free(world);
}

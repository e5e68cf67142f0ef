#include "render/patch.h"

#include "gpu/context.h"
#include "gpu/pipeline.h"
#include "gpu/ring.h"
#include "render/blocks.h"

const char *const SHOWN_CHANNEL_NAMES[] = {"rgba", "rgb", "r", "g", "b", "a", NULL};
const char *const BACKDROP_NAMES[] = {"checker", "black", "white", NULL};

enum { SQUARE = 8, LEAST_MARK = 6, MOST_TAPS = 3 }; // the first two in the screen's units

struct Patcher {
    const Program *program;
    Ring *ring;
    VertexArray no_attributes;
    Sampler smooth, sharp;
    const Target *target;
};

Patcher *patcher_create(Programs *programs, Error *error) {
    const Program *program = programs_get(
        programs, (ProgramSource){.vertex = "flat.vert", .fragment = "patch.frag"}, error);
    if (!program) {
        return NULL;
    }
    Patcher *patcher = g_new(Patcher, 1);
    *patcher = (Patcher){.program = program,
                         .ring = ring_create("patches"),
                         .no_attributes = vertex_array_create(NULL, 0, "patches"),
                         .smooth = flat_sampler(FILTER_LINEAR),
                         .sharp = flat_sampler(FILTER_NEAREST_MIPMAP)};
    return patcher;
}

void patcher_destroy(Patcher *patcher) {
    if (patcher) {
        ring_destroy(patcher->ring);
        vertex_array_destroy(&patcher->no_attributes);
        sampler_destroy(&patcher->smooth);
        sampler_destroy(&patcher->sharp);
        g_free(patcher);
    }
}

void patcher_begin(Patcher *patcher, const Target *target, Rect region) {
    patcher->target = target;
    gpu_group_begin("patches");
    target_bind(target);
    target_scissor(target, region);
    pipeline_set(&(Pipeline){.program = patcher->program, .cull = CULL_NONE});
}

// One bad texel in a shrunk image must still be seen, so its mark comes from a coarser level.
static int32_t marks_level(const Patch *patch) {
    if (!patch->marks) {
        return -1;
    }
    const double texels =
        (double)patch->scale * LEAST_MARK * patch->marks->width / patch->place.width;
    const bool is_enlarged = patch->place.width >= 3.0 * patch->marks->width;
    return is_enlarged ? 0 : (int32_t)CLAMP(ceil(log2(texels)), 0, patch->marks->levels - 1);
}

bool patcher_draw(Patcher *patcher, const Patch *patch, FrameStats *stats, Error *error) {
    static const Color SQUARES[][2] = {
        [BACKDROP_CHECKER] = {{124, 124, 124, 255}, {170, 170, 170, 255}},
        [BACKDROP_BLACK] = {{0, 0, 0, 255}, {0, 0, 0, 255}},
        [BACKDROP_WHITE] = {{255, 255, 255, 255}, {255, 255, 255, 255}}};
    const double texels_a_pixel = patch->texture->width / patch->place.width;
    // A bilinear tap spans two texels.
    const double taps = texels_a_pixel > 1 ? fmin(ceil(texels_a_pixel / 2), MOST_TAPS) : 0;
    PatchBlock block = {.uv_size = {1, 1},
                        .square = roundf(SQUARE * patch->scale),
                        .gain = exp2f(patch->stops),
                        .taps = (int32_t)taps,
                        .marks_level = marks_level(patch),
                        .holds_numbers = patch->holds_numbers || patch->channel == CHANNEL_A,
                        .premultiplied = patch->texture->premultiplied,
                        .blends = patch->channel == CHANNEL_RGBA};
    color_to_linear(patch->ground ? *patch->ground : SQUARES[patch->backdrop][0],
                    block.even_square);
    color_to_linear(patch->ground ? *patch->ground : SQUARES[patch->backdrop][1], block.odd_square);
    if (patch->channel >= CHANNEL_R) {
        block.channel[patch->channel - CHANNEL_R] = 1;
    }
    if (!flat_aim(patcher->target, patch->place, block.uv_corner, block.uv_size)) {
        return true;
    }
    if (!ring_push_uniforms(patcher->ring, &block, sizeof block, 0, error)) {
        return false;
    }
    texture_bind(0, patch->texture, patcher->smooth);
    texture_bind(1, patch->marks ? patch->marks : patch->texture, patcher->sharp);
    draw_triangles(patcher->no_attributes, 3);
    stats->draw_calls++;
    return true;
}

bool patcher_end(Patcher *patcher, bool drawn, Error *error) {
    target_bind(patcher->target);
    gpu_group_end();
    ring_fence(patcher->ring);
    return drawn && gpu_check(error);
}

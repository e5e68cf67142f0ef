#include "render/patch.h"

#include "gpu/context.h"
#include "gpu/pipeline.h"
#include "render/blocks.h"

const char *const SHOWN_CHANNEL_NAMES[] = {"rgba", "rgb", "r", "g", "b", "a", NULL};
const char *const BACKDROP_NAMES[] = {"checker", "black", "white", NULL};

enum { SQUARE = 8, LEAST_MARK = 6, MOST_TAPS = 3 }; // the first two in the screen's units

struct Patcher {
    Flat *flat;
    const Target *target;
};

Patcher *patcher_create(Programs *programs, Error *error) {
    Flat *flat = flat_create_with(programs, "patch.frag", FILTER_LINEAR, "patches", error);
    if (!flat) {
        return NULL;
    }
    Patcher *patcher = g_new(Patcher, 1);
    *patcher = (Patcher){.flat = flat};
    return patcher;
}

void patcher_destroy(Patcher *patcher) {
    if (patcher) {
        flat_destroy(patcher->flat);
        g_free(patcher);
    }
}

void patcher_begin(Patcher *patcher, const Target *target, Rect region) {
    patcher->target = target;
    gpu_group_begin("patches");
    target_bind(target);
    target_scissor(target, region);
    pipeline_set(&(Pipeline){.program = patcher->flat->program, .cull = CULL_NONE});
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
    if (!ring_push_uniforms(patcher->flat->ring, &block, sizeof block, 0, error)) {
        return false;
    }
    texture_bind(0, patch->texture, patcher->flat->smooth);
    texture_bind(1, patch->marks ? patch->marks : patch->texture, patcher->flat->sharp);
    draw_triangles(patcher->flat->no_attributes, 3);
    stats->draw_calls++;
    return true;
}

bool patcher_end(Patcher *patcher, bool drawn, Error *error) {
    return flat_end(patcher->flat, patcher->target, drawn, error);
}

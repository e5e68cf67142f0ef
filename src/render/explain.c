#include "render/explain.h"

#include "gpu/context.h"
#include "render/passes.h"

// Derivatives come from the 2 x 2 quad of pixels that a GPU shades together, so the probe draws
// just that quad of the frame.
enum { QUAD = 2 };

typedef struct Probed {
    const Frame *frame;
    uint32_t width, height, x, y;
} Probed;

static bool draw_quad(World *world, Viewpoint *viewpoint, uint32_t x, uint32_t y, vec4 values,
                      Error *error) {
    const Rect quad = viewpoint->region;
    gpu_group_begin("explain");
    target_bind(viewpoint->target);
    target_clear_color((vec4){0});
    target_clear_depth(viewpoint->target, 0);
    target_viewport(viewpoint->target, (Rect){.x = -quad.x,
                                              .y = -quad.y,
                                              .width = (int32_t)viewpoint->width,
                                              .height = (int32_t)viewpoint->height});
    const bool drawn =
        passes_begin(world, viewpoint, error) && passes_draw(world, viewpoint, NULL, 0, error);
    gpu_group_end();
    ring_fence(world->ring);
    g_auto(Image) pixels = {0};
    if (!drawn || !target_read(viewpoint->target, &pixels, error)) {
        return false;
    }
    const int32_t pixel = ((int32_t)y - quad.y) * QUAD + (int32_t)x - quad.x;
    memcpy(values, pixels.data[0] + (size_t)pixel * sizeof(vec4), sizeof(vec4));
    return true;
}

// Reads one of the pages of shaders/inspect.glsl.
static bool probe(World *world, Probed at, uint32_t page, vec4 values, Error *error) {
    if (!world->probe) {
        world->probe = target_create(
            (TargetDesc){.width = QUAD, .height = QUAD, .format = TARGET_FLOATS}, error);
        if (!world->probe) {
            return false;
        }
        target_require_stencil(world->probe);
    }
    // Quads are counted from OpenGL's origin, the bottom left.
    const int32_t top = (int32_t)at.height - QUAD - (int32_t)((at.height - 1 - at.y) / QUAD * QUAD);
    FrameStats uncounted = {0};
    Viewpoint viewpoint = {
        .frame = at.frame,
        .target = world->probe,
        .stats = &uncounted,
        .ring = world->ring,
        .effect = EFFECT_PROBE,
        .probe_page = page,
        .width = at.width,
        .height = at.height,
        .region = {.x = (int32_t)(at.x / QUAD * QUAD), .y = top, .width = QUAD, .height = QUAD}};
    viewpoint_aim(&viewpoint);
    return draw_quad(world, &viewpoint, at.x, at.y, values, error);
}

// Table 8.20 of the OpenGL 4.5 specification.
int32_t wrap_texel(float coordinate, uint32_t extent, Wrap wrap) {
    const double size = extent;
    const double texel = floor(isfinite(coordinate) ? coordinate * size : 0);
    const double in_two = texel - 2 * size * floor(texel / (2 * size));
    switch (wrap) {
    case WRAP_REPEAT: return (int32_t)fmod(in_two, size);
    case WRAP_MIRROR: return (int32_t)(in_two < size ? in_two : 2 * size - 1 - in_two);
    case WRAP_CLAMP: return (int32_t)CLAMP(texel, 0, size - 1);
    case WRAP_BORDER: return texel < 0 || texel >= size ? -1 : (int32_t)texel;
    default: return (int32_t)fmin(texel < 0 ? -1 - texel : texel, size - 1);
    }
}

// Section 8.14.3 of the same.
static void choose_levels(Lookup *lookup, Filter filter, uint32_t level_count) {
    const uint32_t blended = filter_levels_blended(filter);
    float level = blended ? fminf(fmaxf(lookup->lod, 0), (float)(level_count - 1)) : 0;
    level = blended == 1 ? ceilf(level + 0.5F) - 1 : level;
    lookup->levels[0] = (uint32_t)level;
    lookup->levels[1] = (uint32_t)ceilf(level);
    lookup->weights[1] = level - floorf(level);
    lookup->weights[0] = 1 - lookup->weights[1];
}

bool frame_find_surface(World *world, const Frame *frame, uint32_t width, uint32_t height,
                        uint32_t x, uint32_t y, Explanation *explanation, Error *error) {
    *explanation = (Explanation){0};
    vec4 found; // u, v, object, depth
    if (!probe(world, (Probed){frame, width, height, x, y}, PROBE_SURFACE, found, error)) {
        return false;
    }
    if (found[3] > 0) {
        *explanation = (Explanation){.hit = true,
                                     .object = (uint32_t)found[2],
                                     .depth = found[3],
                                     .uv = {found[0], found[1]}};
    }
    return true;
}

static bool explain_unit(World *world, Probed at, const Finish *finish, uint32_t number,
                         Lookup *lookup, Error *error) {
    // An array's layers are all of the first one's size.
    const Texture *texture = finish->units[number].texture;
    const Sampling *sampling = finish->units[number].sampling;
    vec4 found; // u, v, level of detail, ratio
    if (!probe(world, at, PROBE_FIRST_UNIT + number, found, error)) {
        return false;
    }
    *lookup = (Lookup){.is_made = true,
                       .uv = {found[0], found[1]},
                       .texel = {wrap_texel(found[0], texture->width, sampling->wrap_u),
                                 wrap_texel(found[1], texture->height, sampling->wrap_v)},
                       .size = {texture->width, texture->height},
                       .lod = found[2],
                       .anisotropy = found[3]};
    choose_levels(lookup, sampling->filter, texture->levels);
    return true;
}

static bool explain_slots(World *world, Probed at, const Finish *finish, Lookup *slots,
                          Error *error) {
    Lookup units[MOST_UNITS] = {0};
    for (SlotKind kind = 0; kind < SLOT_COUNT; kind++) {
        const uint32_t number = kind == SLOT_COLOR ? 0 : finish->slot_units[kind];
        if (number == NO_UNIT || !finish->units[number].texture) {
            continue;
        }
        if (!units[number].is_made &&
            !explain_unit(world, at, finish, number, &units[number], error)) {
            return false;
        }
        slots[kind] = units[number];
        slots[kind].channel = finish_slot_channel(finish, kind);
    }
    return true;
}

bool frame_explain(World *world, const Frame *frame, uint32_t width, uint32_t height, uint32_t x,
                   uint32_t y, Explanation *explanation, Error *error) {
    if (!frame_find_surface(world, frame, width, height, x, y, explanation, error)) {
        return false;
    }
    if (!explanation->hit) {
        return true;
    }
    const Probed at = {frame, width, height, x, y};
    const Finish *finish = &batch_of_object(&world->batches, explanation->object)->surface->finish;
    explanation->is_pbr = material_is_pbr(finish->material);
    vec4 matter = {0};
    if (explanation->is_pbr && !probe(world, at, PROBE_MATTER, matter, error)) {
        return false;
    }
    explanation->metallic = matter[0];
    explanation->roughness = matter[1];
    explanation->occlusion = matter[2];
    return explain_slots(world, at, finish, explanation->slots, error);
}

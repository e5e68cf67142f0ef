#include "render/flat.h"

#include "gpu/context.h"
#include "gpu/pipeline.h"
#include "render/blocks.h"

#include <math.h>

Sampler flat_sampler(Filter filter) {
    const Sampling sampling = {
        .filter = filter, .anisotropy = 1, .wrap_u = WRAP_CLAMP, .wrap_v = WRAP_CLAMP};
    return sampler_create(&sampling, "levels");
}

Flat *flat_create_with(Programs *programs, const char *fragment, Filter smooth, const char *label,
                       Error *error) {
    const Program *program =
        programs_get(programs, (ProgramSource){.vertex = "flat.vert", .fragment = fragment}, error);
    if (!program) {
        return NULL;
    }
    Flat *flat = g_new(Flat, 1);
    *flat = (Flat){.program = program,
                   .ring = ring_create(label),
                   .no_attributes = vertex_array_create(NULL, 0, label),
                   .sharp = flat_sampler(FILTER_NEAREST_MIPMAP),
                   .smooth = flat_sampler(smooth)};
    return flat;
}

Flat *flat_create(Programs *programs, Error *error) {
    return flat_create_with(programs, "flat.frag", FILTER_BILINEAR, "flat view", error);
}

void flat_destroy(Flat *flat) {
    if (flat) {
        ring_destroy(flat->ring);
        vertex_array_destroy(&flat->no_attributes);
        sampler_destroy(&flat->sharp);
        sampler_destroy(&flat->smooth);
        g_free(flat);
    }
}

void flat_camera_zoom(FlatCamera *camera, double powers, double x, double y) {
    const double zoom = CLAMP(camera->zoom + powers, fmin(camera->zoom, -4), 14);
    const double factor = exp2(zoom - camera->zoom);
    *camera =
        (FlatCamera){.zoom = zoom,
                     .pan = {x + (camera->pan[0] - x) * factor, y + (camera->pan[1] - y) * factor}};
}

// From a part of a layout, both in texels of level 0, to pixels.
static FlatPlace project(const FlatView *view, const Target *target, double whole_width,
                         double whole_height, FlatPlace part) {
    double scale = fmin(target->width / whole_width, target->height / whole_height);
    // Texels of a whole number of pixels are all the same size.
    scale = (!view->tiled && scale > 1 ? floor(scale) : scale) * exp2(view->camera.zoom);
    return (FlatPlace){
        .x = round(target->width / 2.0 + view->camera.pan[0] + (part.x - whole_width / 2) * scale),
        .y =
            round(target->height / 2.0 + view->camera.pan[1] + (part.y - whole_height / 2) * scale),
        .width = fmax(round(part.width * scale), 1),
        .height = fmax(round(part.height * scale), 1)};
}

// Each face has level 0 on the left, and the others in a column on the right.
FlatPlace flat_level_place(const FlatView *view, const Target *target, uint32_t face,
                           uint32_t level) {
    const Texture *texture = view->faces[0];
    const double gap = fmax(texture->width * 0.6, texture->height) / 32;
    const double margin = 3 * gap;
    FlatPlace part = {.width = level_extent(texture->width, level),
                      .height = level_extent(texture->height, level)};
    double column_height = 0;
    for (uint32_t i = 1; i < texture->levels; i++) {
        if (i == level) {
            part.x = texture->width + gap;
            part.y = column_height;
        }
        column_height += level_extent(texture->height, i) + gap;
    }
    const double column_width = texture->levels > 1 ? gap + level_extent(texture->width, 1) : 0;
    const double face_width = texture->width + column_width + 2 * margin;
    const double face_height = fmax(texture->height, column_height) + 2 * margin;
    // Opposite faces stand one above the other.
    const uint32_t rows = MIN(view->face_count, 2U);
    const uint32_t columns = view->face_count / rows;
    const uint32_t column = face / rows;
    part.x += margin + face_width * column;
    part.y += margin + face_height * (face % rows);
    return project(view, target, face_width * columns, face_height * rows, part);
}

FlatPlace flat_tiled_place(const FlatView *view, const Target *target) {
    const FlatPlace whole = {.width = 3.0 * view->faces[0]->width,
                             .height = 3.0 * view->faces[0]->height};
    return project(view, target, whole.width, whole.height, whole);
}

// Cut down here, in doubles, since a zoomed place outgrows both a viewport and a float. The region
// is left to the scissor, so that a wipe changes no rounding.
bool flat_aim(const Target *target, FlatPlace place, vec2 uv_corner, vec2 uv_size) {
    const double left = fmax(place.x, 0);
    const double top = fmax(place.y, 0);
    const double width = fmin(place.x + place.width, target->width) - left;
    const double height = fmin(place.y + place.height, target->height) - top;
    if (width <= 0 || height <= 0) {
        return false;
    }
    uv_corner[0] += uv_size[0] * (float)((left - place.x) / place.width);
    uv_corner[1] += uv_size[1] * (float)((top - place.y) / place.height);
    uv_size[0] *= (float)(width / place.width);
    uv_size[1] *= (float)(height / place.height);
    target_viewport(target, (Rect){.x = (int32_t)left,
                                   .y = (int32_t)top,
                                   .width = (int32_t)width,
                                   .height = (int32_t)height});
    return true;
}

bool flat_end(const Flat *flat, const Target *target, bool drawn, Error *error) {
    target_bind(target);
    gpu_group_end();
    ring_fence(flat->ring);
    return drawn && gpu_check(error);
}

// `uniforms` has the texture coordinates of the whole place.
static bool draw_place(const Flat *flat, const FlatView *view, const Target *target,
                       FlatPlace place, FlatBlock uniforms, FrameStats *stats, Error *error) {
    if (!flat_aim(target, place, uniforms.uv_corner, uniforms.uv_size)) {
        return true;
    }
    uniforms.exposure = view->exposure;
    uniforms.is_hdr = format_info(view->faces[0]->format)->is_float;
    uniforms.premultiplied = view->faces[0]->premultiplied;
    if (!ring_push_uniforms(flat->ring, &uniforms, sizeof uniforms, 0, error)) {
        return false;
    }
    draw_triangles(flat->no_attributes, 3);
    stats->draw_calls++;
    return true;
}

static bool draw_tiled(const Flat *flat, const FlatView *view, const Target *target,
                       FrameStats *stats, Error *error) {
    texture_bind(0, view->faces[0], view->sampler);
    return draw_place(flat, view, target, flat_tiled_place(view, target),
                      (FlatBlock){.uv_corner = {-1, -1}, .uv_size = {3, 3}, .level = -1}, stats,
                      error);
}

static bool draw_level(const Flat *flat, const FlatView *view, const Target *target, uint32_t face,
                       uint32_t level, FrameStats *stats, Error *error) {
    const FlatPlace place = flat_level_place(view, target, face, level);
    // A shrunk level is averaged from its own texels, so as not to show the next level instead.
    const double texels_a_pixel = level_extent(view->faces[0]->width, level) / place.width;
    const FlatBlock uniforms = {.uv_size = {1, 1},
                                .level = (float)level,
                                .taps = (int32_t)fmin(ceil(texels_a_pixel / 1.5), 4)};
    texture_bind(0, view->faces[face], texels_a_pixel > 1 ? flat->smooth : flat->sharp);
    return draw_place(flat, view, target, place, uniforms, stats, error);
}

bool flat_draw(Flat *flat, const FlatView *view, const Target *target, FrameStats *stats,
               Error *error) {
    gpu_group_begin("flat view");
    target_fill(target, view->region, view->background);
    pipeline_set(&(Pipeline){.program = flat->program, .cull = CULL_NONE});
    bool drawn = !view->tiled || draw_tiled(flat, view, target, stats, error);
    for (uint32_t face = 0; !view->tiled && face < view->face_count; face++) {
        for (uint32_t level = 0; drawn && level < view->faces[0]->levels; level++) {
            drawn = draw_level(flat, view, target, face, level, stats, error);
        }
    }
    return flat_end(flat, target, drawn, error);
}

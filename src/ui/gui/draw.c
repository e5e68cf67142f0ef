#include "ui/gui/draw.h"

#include "gpu/context.h"
#include "gpu/pipeline.h"
#include "gpu/ring.h"
#include "render/flat.h"

#include <imgui_shim.h>
#include <libdeflate.h>

// Neighbouring triangles that share their state.
typedef struct GuiRun {
    const Texture *texture; // NULL for plain colour, which spares llvmpipe a lookup in each pixel
    Rect clip;
    uint32_t first, count; // vertices
} GuiRun;

struct GuiDrawer {
    const Program *plain, *textured;
    Sampler sampler;
    Ring *ring;
    VertexArray array;
    GArray *vertices, *runs;
    const Texture *atlas;
    float width, height;
    uint32_t taken_sum, drawn_sum;
};

GuiDrawer *gui_drawer_create(Programs *programs, Error *error) {
    ProgramSource source = {.vertex = "gui.vert", .fragment = "gui.frag"};
    const Program *plain = programs_get(programs, source, error);
    source.defines = "#define TEXTURED\n";
    const Program *textured = plain ? programs_get(programs, source, error) : NULL;
    if (!textured) {
        return NULL;
    }
    static const Attribute attributes[] = {
        {.location = 0, .components = 2, .offset = offsetof(ImguiVertex, position)},
        {.location = 1, .components = 2, .offset = offsetof(ImguiVertex, uv)},
        {.location = 2,
         .components = 1,
         .offset = offsetof(ImguiVertex, color),
         .type = ATTRIBUTE_UINT},
    };
    GuiDrawer *drawer = g_new(GuiDrawer, 1);
    *drawer =
        (GuiDrawer){.plain = plain,
                    .textured = textured,
                    .sampler = flat_sampler(FILTER_LINEAR),
                    .ring = ring_create("widgets"),
                    .array = vertex_array_create(attributes, G_N_ELEMENTS(attributes), "widgets"),
                    .vertices = g_array_new(FALSE, FALSE, sizeof(ImguiVertex)),
                    .runs = g_array_new(FALSE, FALSE, sizeof(GuiRun))};
    return drawer;
}

void gui_drawer_destroy(GuiDrawer *drawer) {
    sampler_destroy(&drawer->sampler);
    ring_destroy(drawer->ring);
    vertex_array_destroy(&drawer->array);
    g_array_unref(drawer->vertices);
    g_array_unref(drawer->runs);
    g_free(drawer);
}

// Only a large one is worth a draw of its own. Plain colour is one spot of the atlas.
static bool is_large_and_plain(const ImguiVertex corners[3]) {
    enum { LARGE = 8000 }; // twice the area
    const float *a = corners[0].position, *b = corners[1].position, *c = corners[2].position;
    return corners[0].uv[0] == corners[1].uv[0] && corners[0].uv[0] == corners[2].uv[0] &&
           fabsf((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) > LARGE;
}

// The indices are spelt out, since those must stay out of a ring (docs/drivers.md).
static void take_draw(void *context, const ImguiDraw *draw) {
    GuiDrawer *drawer = context;
    const Rect clip = {(int32_t)draw->clip[0], (int32_t)draw->clip[1],
                       (int32_t)draw->clip[2] - (int32_t)draw->clip[0],
                       (int32_t)draw->clip[3] - (int32_t)draw->clip[1]};
    GuiRun *run = NULL;
    for (uint32_t i = 0; i < draw->index_count && !rect_is_empty(clip); i += 3) {
        ImguiVertex corners[3];
        for (size_t corner = 0; corner < 3; corner++) {
            corners[corner] = draw->vertices[draw->indices[i + corner]];
        }
        const Texture *texture = draw->texture                 ? draw->texture
                                 : is_large_and_plain(corners) ? NULL
                                                               : drawer->atlas;
        if (!run || run->texture != texture) {
            const GuiRun next = {texture, clip, .first = drawer->vertices->len};
            g_array_append_val(drawer->runs, next);
            run = &g_array_index(drawer->runs, GuiRun, drawer->runs->len - 1);
        }
        for (ImguiVertex *corner = corners; corner < corners + 3; corner++) {
            corner->position[0] = corner->position[0] * 2 / drawer->width - 1;
            corner->position[1] = 1 - corner->position[1] * 2 / drawer->height;
        }
        g_array_append_vals(drawer->vertices, corners, 3);
        run->count += 3;
    }
}

bool gui_drawer_take(GuiDrawer *drawer, const Texture *atlas, uint32_t width, uint32_t height) {
    drawer->atlas = atlas;
    drawer->width = (float)width;
    drawer->height = (float)height;
    GArray *vertices = g_array_set_size(drawer->vertices, 0),
           *runs = g_array_set_size(drawer->runs, 0);
    imgui_visit_draws(take_draw, drawer);
    drawer->taken_sum =
        libdeflate_crc32(libdeflate_crc32(0, runs->data, runs->len * sizeof(GuiRun)),
                         vertices->data, vertices->len * sizeof(ImguiVertex));
    return drawer->taken_sum != drawer->drawn_sum;
}

bool gui_drawer_draw(GuiDrawer *drawer, const Target *target, Error *error) {
    const size_t stride = sizeof(ImguiVertex);
    Buffer all;
    drawer->drawn_sum = drawer->taken_sum;
    if (drawer->vertices->len == 0) {
        return true;
    }
    if (!ring_push(drawer->ring, drawer->vertices->data, drawer->vertices->len * stride, &all,
                   error)) {
        return false;
    }
    gpu_group_begin("widgets");
    target_bind(target);
    for (uint32_t i = 0; i < drawer->runs->len; i++) {
        const GuiRun *run = &g_array_index(drawer->runs, GuiRun, i);
        pipeline_set(&(Pipeline){.program = run->texture ? drawer->textured : drawer->plain,
                                 .blend = BLEND_ALPHA,
                                 .cull = CULL_NONE,
                                 .keeps_alpha = true}); // or the desktop would show through
        if (run->texture) {
            texture_bind(0, run->texture, drawer->sampler);
        }
        target_scissor(target, run->clip);
        vertex_array_attach(drawer->array, 0,
                            buffer_range(all, run->first * stride, run->count * stride), stride);
        draw_triangles(drawer->array, run->count);
    }
    target_bind(target);
    gpu_group_end();
    ring_fence(drawer->ring);
    return gpu_check(error);
}

#include "ui/overlay.h"

#include "gpu/context.h"
#include "gpu/pipeline.h"
#include "gpu/ring.h"
#include "image/srgb.h"
#include "ui/overlay_font.h"
#include "ui/typefaces.h"

#include <math.h>

// As shaders/overlay.vert reads it.
typedef struct OverlayVertex {
    float position[2]; // pixels until it is drawn, then clip space
    float local[2];    // pixels from the middle of a shape, or a glyph's texel
    float shape[3];    // half its width and height, and its radius; a radius of -1 marks a glyph
    float color[4];
} OverlayVertex;

struct Overlay {
    const Program *program;
    Font *font;
    Sampler sampler;
    Ring *ring;
    VertexArray array;
    GArray *vertices;
    float scale;
};

enum { ELLIPSIS = 0x2026 };

Overlay *overlay_create(Programs *programs, Error *error) {
    const Program *program = programs_get(
        programs, (ProgramSource){.vertex = "overlay.vert", .fragment = "overlay.frag"}, error);
    Font *font = program ? font_create(error) : NULL;
    if (!font) {
        return NULL;
    }
    static const Attribute attributes[] = {
        {.location = 0, .components = 2, .offset = offsetof(OverlayVertex, position)},
        {.location = 1, .components = 2, .offset = offsetof(OverlayVertex, local)},
        {.location = 2, .components = 3, .offset = offsetof(OverlayVertex, shape)},
        {.location = 3, .components = 4, .offset = offsetof(OverlayVertex, color)},
    };
    Overlay *overlay = g_new(Overlay, 1);
    *overlay = (Overlay){
        .program = program,
        .font = font,
        .ring = ring_create("overlay"),
        .sampler = sampler_create(&(Sampling){.filter = FILTER_NEAREST, .anisotropy = 1}, "glyphs"),
        .array = vertex_array_create(attributes, G_N_ELEMENTS(attributes), "overlay"),
        .vertices = g_array_new(FALSE, FALSE, sizeof(OverlayVertex)),
        .scale = 1,
    };
    return overlay;
}

void overlay_destroy(Overlay *overlay) {
    if (!overlay) {
        return;
    }
    font_destroy(overlay->font);
    sampler_destroy(&overlay->sampler);
    ring_destroy(overlay->ring);
    vertex_array_destroy(&overlay->array);
    g_array_unref(overlay->vertices);
    g_free(overlay);
}

void overlay_set_scale(Overlay *overlay, float scale) {
    overlay->scale = scale;
}

// Two triangles round `middle`, whose own x axis is the unit vector (cosine, sine).
static void add_quad(Overlay *overlay, OverlayVertex middle, float cosine, float sine,
                     Color color) {
    static const float corners[6][2] = {{-1, -1}, {-1, 1}, {1, 1}, {-1, -1}, {1, 1}, {1, -1}};
    const float *linear = srgb8_to_linear_table();
    const float fringe = middle.shape[2] < 0 ? 0.0F : 1.0F; // room for a shape's soft edge
    OverlayVertex vertices[6];
    for (size_t i = 0; i < 6; i++) {
        const float x = corners[i][0] * (middle.shape[0] + fringe);
        const float y = corners[i][1] * (middle.shape[1] + fringe);
        vertices[i] = (OverlayVertex){
            .position = {middle.position[0] + x * cosine - y * sine,
                         middle.position[1] + x * sine + y * cosine},
            .local = {middle.local[0] + x, middle.local[1] + y},
            .shape = {middle.shape[0], middle.shape[1], middle.shape[2]},
            .color = {linear[color.r], linear[color.g], linear[color.b], (float)color.a / 255},
        };
    }
    g_array_append_vals(overlay->vertices, vertices, 6);
}

void overlay_box(Overlay *overlay, Box box, float radius, Color color) {
    // Edges on whole pixels are sharp.
    const float scale = overlay->scale;
    const float left = roundf(box.x * scale);
    const float top = roundf(box.y * scale);
    const float half_width = (roundf((box.x + box.width) * scale) - left) / 2;
    const float half_height = (roundf((box.y + box.height) * scale) - top) / 2;
    const OverlayVertex middle = {
        .position = {left + half_width, top + half_height},
        .shape = {half_width, half_height, fminf(radius * scale, fminf(half_width, half_height))},
    };
    if (half_width > 0 && half_height > 0) {
        add_quad(overlay, middle, 1, 0, color);
    }
}

void overlay_line(Overlay *overlay, float x0, float y0, float x1, float y1, float width,
                  Color color) {
    const float half = overlay->scale / 2;
    const float angle = atan2f(y1 - y0, x1 - x0);
    const OverlayVertex middle = {
        .position = {(x0 + x1) * half, (y0 + y1) * half},
        .shape = {(hypotf(x1 - x0, y1 - y0) + width) * half, width * half, width * half},
    };
    add_quad(overlay, middle, cosf(angle), sinf(angle), color);
}

static uint32_t pixel_size(const Overlay *overlay, float size) {
    return (uint32_t)CLAMP(roundf(size * overlay->scale), 1, 256);
}

static float pixel_width(const Overlay *overlay, uint32_t size, const char *text) {
    float width = 0;
    while (*text) {
        width += font_advance(overlay->font, take_character(&text), size);
    }
    return width;
}

float overlay_text_width(const Overlay *overlay, float size, const char *text) {
    return pixel_width(overlay, pixel_size(overlay, size), text) / overlay->scale;
}

// Returns how far the pen moves.
static float add_glyph(Overlay *overlay, gunichar character, uint32_t size, float pen,
                       float baseline, Color color) {
    const Glyph glyph = font_glyph(overlay->font, character, size);
    const float half_width = (float)glyph.place.width / 2;
    const float half_height = (float)glyph.place.height / 2;
    const OverlayVertex middle = {
        .position = {roundf(pen) + (float)glyph.left + half_width,
                     baseline + (float)glyph.top + half_height},
        .local = {(float)glyph.place.x + half_width, (float)glyph.place.y + half_height},
        .shape = {half_width, half_height, -1},
    };
    if (half_width > 0) {
        add_quad(overlay, middle, 1, 0, color);
    }
    return font_advance(overlay->font, character, size);
}

float overlay_text(Overlay *overlay, float x, float y, TextStyle style, const char *text) {
    const float half_capital = 0.365F; // of an em
    const uint32_t size = pixel_size(overlay, style.size);
    const float whole = pixel_width(overlay, size, text);
    const float width =
        style.max_width > 0 ? fminf(whole, style.max_width * overlay->scale) : whole;
    const float kept_each_end = (width - font_advance(overlay->font, ELLIPSIS, size)) / 2;
    const float baseline = roundf(y * overlay->scale + (float)size * half_capital);
    const float start = roundf(x * overlay->scale - width * (float)style.align / 2);

    float pen = start;
    float passed = 0;
    bool elided = false;
    while (*text) {
        const gunichar character = take_character(&text);
        const float remaining = whole - passed;
        passed += font_advance(overlay->font, character, size);
        if (whole <= width + 0.5F || passed <= kept_each_end || remaining <= kept_each_end) {
            pen += add_glyph(overlay, character, size, pen, baseline, style.color);
        } else if (!elided) {
            pen += add_glyph(overlay, ELLIPSIS, size, pen, baseline, style.color);
            elided = true;
        }
    }
    return (pen - start) / overlay->scale;
}

bool overlay_draw(Overlay *overlay, const Target *target, Error *error) {
    GArray *vertices = overlay->vertices;
    if (vertices->len == 0) {
        return true;
    }
    for (uint32_t i = 0; i < vertices->len; i++) {
        float *position = g_array_index(vertices, OverlayVertex, i).position;
        position[0] = position[0] * 2 / (float)target->width - 1;
        position[1] = 1 - position[1] * 2 / (float)target->height;
    }
    const uint32_t count = vertices->len;
    Buffer range;
    const bool pushed =
        ring_push(overlay->ring, vertices->data, count * sizeof(OverlayVertex), &range, error);
    g_array_set_size(vertices, 0);
    if (!pushed) {
        return false;
    }
    gpu_group_begin("overlay");
    vertex_array_attach(overlay->array, 0, range, sizeof(OverlayVertex));
    target_bind(target);
    pipeline_set(&(Pipeline){.program = overlay->program, .blend = BLEND_ALPHA, .cull = CULL_NONE});
    texture_bind(0, font_atlas(overlay->font), overlay->sampler);
    draw_triangles(overlay->array, count);
    gpu_group_end();
    ring_fence(overlay->ring);
    return gpu_check(error);
}

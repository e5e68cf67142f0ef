#include "ui/theme.h"
#include "viewer/viewer.h"

#include <string.h>

#define PALETTE_WIDTH 216.0F
#define FOLDED_WIDTH 156.0F
#define PALETTE_TOP 92.0F // under the status card
#define SHADE ((Color){0, 0, 0, 150})

// Under the layers: a name, and its keys.
enum { SETTING_LINES = 6 };

static const Terrain *terrain_of(const Viewer *viewer) {
    return &viewer->stage->content->terrain->terrain;
}

// A point of the ring, which lies on the ground, in the overlay's units. False behind the camera.
static bool ring_point(const Viewer *viewer, const float center[3], float angle, float place[2]) {
    const float x = center[0] + viewer->painter.brush.radius * cosf(angle);
    const float z = center[2] + viewer->painter.brush.radius * sinf(angle);
    vec4 point = {x, ground_height(&viewer->stage->content->terrain->ground, x, z), z, 1};
    mat4 matrix;
    camera_view_projection(&viewer->shot.frame.camera, viewer_aspect(viewer), matrix);
    glm_mat4_mulv(matrix, point, point);
    const Box frame = canvas_box(&viewer->canvas);
    place[0] = (0.5F + point[0] / point[3] / 2) * frame.width;
    place[1] = (0.5F - point[1] / point[3] / 2) * frame.height;
    return point[3] > camera_near(&viewer->shot.frame.camera);
}

static void draw_ring(const Viewer *viewer, Overlay *overlay, const float center[3], float width,
                      Color color) {
    enum { SEGMENTS = 96 };
    float from[2], to[2];
    bool from_shows = ring_point(viewer, center, 0, from);
    for (uint32_t i = 1; i <= SEGMENTS; i++) {
        const bool to_shows = ring_point(viewer, center, 2 * GLM_PIf * (float)i / SEGMENTS, to);
        if (from_shows && to_shows) {
            overlay_line(overlay, from[0], from[1], to[0], to[1], width, color);
        }
        memcpy(from, to, sizeof from);
        from_shows = to_shows;
    }
}

// While painting is off it is only its title, which tells a newcomer of the key.
static Box palette_box(const Viewer *viewer) {
    if (!viewer->painter.on) {
        return (Box){THEME_MARGIN, PALETTE_TOP, FOLDED_WIDTH, THEME_LINE + THEME_PADDING};
    }
    const float lines = (float)(1 + terrain_of(viewer)->layer_count + SETTING_LINES);
    return (Box){THEME_MARGIN, PALETTE_TOP, PALETTE_WIDTH, lines * THEME_LINE + 2 * THEME_PADDING};
}

// Line 0 is the title, and the layers follow.
static Box palette_line(Box card, uint32_t line) {
    return (Box){card.x + 4, card.y + THEME_PADDING / 2 + (float)line * THEME_LINE, card.width - 8,
                 THEME_LINE};
}

bool paint_has_palette(const Viewer *viewer) {
    const Stage *stage = viewer->stage;
    return stage && stage->content->terrain && !view_is_flat(stage->request.view);
}

bool paint_palette_at_cursor(const Viewer *viewer, uint32_t *line) {
    const Box card = palette_box(viewer);
    const float x = viewer->cursor[0] / viewer->size.scale;
    const float y = viewer->cursor[1] / viewer->size.scale;
    *line = (uint32_t)fmaxf((y - palette_line(card, 0).y) / THEME_LINE, 0);
    return box_contains(card, x, y);
}

static void draw_line(Overlay *overlay, Box line, Color color, const char *text, const char *key) {
    const float inset = THEME_PADDING - 4, middle = line.y + line.height / 2;
    const float used = overlay_text(overlay, line.x + line.width - inset, middle,
                                    (TextStyle){THEME_SMALL_FONT, THEME_DIM, ALIGN_RIGHT, 0}, key);
    overlay_text(overlay, line.x + inset, middle,
                 theme_text(color, ALIGN_LEFT, line.width - used - 3 * inset), text);
}

static void draw_palette(const Viewer *viewer, Overlay *overlay) {
    const Painter *painter = &viewer->painter;
    const Terrain *terrain = terrain_of(viewer);
    Box card = palette_box(viewer);
    overlay_box(overlay, card, THEME_RADIUS, THEME_CARD);
    const bool unsaved = painter->painting && painting_is_unsaved(painter->painting);
    draw_line(overlay, palette_line(card, 0), THEME_TEXT, unsaved ? "Paint  ·  unsaved" : "Paint",
              "P");
    if (!painter->on) {
        return;
    }
    for (uint32_t i = 0; i < terrain->layer_count; i++) {
        const char *path = terrain->layers[i].texture, *slash = strrchr(path, '/');
        const bool chosen = i == painter->brush.layer;
        if (chosen) {
            overlay_box(overlay, palette_line(card, 1 + i), 4, THEME_RAISED);
        }
        draw_line(overlay, palette_line(card, 1 + i), chosen ? THEME_ACCENT : THEME_TEXT,
                  slash ? slash + 1 : path, (char[]){(char)('1' + i), 0});
    }
    char size[32], strength[32];
    g_snprintf(size, sizeof size, "size %.3g m", 2 * painter->brush.radius);
    g_snprintf(strength, sizeof strength, "strength %.0f%%", 100 * painter->brush.strength);
    const char *const lines[SETTING_LINES][2] = {
        {size, "[  ]"},     {strength, "-  ="},     {"undo, redo", "Ctrl+Z  Ctrl+Y"},
        {"save", "Ctrl+S"}, {"live or baked", "B"}, {"orbit", "Shift+drag"}};
    card.y += THEME_PADDING;
    for (uint32_t i = 0; i < SETTING_LINES; i++) {
        draw_line(overlay, palette_line(card, 1 + terrain->layer_count + i),
                  i < 2 ? THEME_TEXT : THEME_DIM, lines[i][0], lines[i][1]);
    }
}

// A card of centred lines, the first in the accent colour, with its middle at `y`.
static void draw_card(Overlay *overlay, Box frame, float y, const char *first, const char *second) {
    const float width = fmaxf(overlay_text_width(overlay, THEME_FONT, first),
                              overlay_text_width(overlay, THEME_FONT, second));
    const Box card = {(frame.width - width) / 2 - THEME_PADDING, y - THEME_LINE - THEME_PADDING / 2,
                      width + 2 * THEME_PADDING, 2 * THEME_LINE + THEME_PADDING};
    overlay_box(overlay, card, THEME_RADIUS, THEME_CARD);
    overlay_text(overlay, frame.width / 2, y - THEME_LINE / 2,
                 theme_text(THEME_ACCENT, ALIGN_CENTER, frame.width), first);
    overlay_text(overlay, frame.width / 2, y + THEME_LINE / 2,
                 theme_text(THEME_TEXT, ALIGN_CENTER, frame.width), second);
}

void paint_draw(const Viewer *viewer, Overlay *overlay) {
    const Painter *painter = &viewer->painter;
    vec3 center;
    if (paint_pick(viewer, center)) {
        draw_ring(viewer, overlay, center, 4, SHADE);
        draw_ring(viewer, overlay, center, 2, THEME_ACCENT);
    }
    if (paint_has_palette(viewer)) {
        draw_palette(viewer, overlay);
    }
    if (painter->shows_baked && painter->baked.texture) {
        char title[64];
        g_snprintf(title, sizeof title, "Baked at %u × %u", painter->baked.texture->width,
                   painter->baked.texture->height);
        draw_card(overlay, canvas_box(&viewer->canvas),
                  PALETTE_TOP + THEME_LINE + THEME_PADDING / 2, title,
                  "B: live   ·   Shift+B: next size");
    }
}

void paint_draw_question(const Viewer *viewer, Overlay *overlay) {
    const Question question = viewer->painter.question;
    if (question == QUESTION_NONE) {
        return;
    }
    const Box frame = canvas_box(&viewer->canvas);
    overlay_box(overlay, frame, 0, SHADE);
    if (viewer->stage->content->subject.example) {
        draw_card(overlay, frame, frame.height / 2, "Strokes on an example cannot be saved",
                  "N: discard them   ·   Escape: go back");
    } else {
        draw_card(overlay, frame, frame.height / 2,
                  question == QUESTION_QUIT ? "Save your strokes before quitting?"
                                            : "Save your strokes before this terrain is replaced?",
                  "Y: save   ·   N: discard   ·   Escape: go back");
    }
}

#include "viewer/paint/palette.h"

#include "ui/theme.h"

#include <string.h>

#define PALETTE_WIDTH 216.0F
#define FOLDED_WIDTH 156.0F
#define PALETTE_TOP 92.0F // under the status card

// A point of the ring, which lies on the ground, in the overlay's units. False behind the camera.
static bool ring_point(const Painter *painter, Box frame, const float center[3], float angle,
                       float place[2]) {
    const float x = center[0] + painter->brush.radius * cosf(angle);
    const float z = center[2] + painter->brush.radius * sinf(angle);
    vec4 point = {x, ground_height(&painter_maps(painter)->ground, x, z), z, 1};
    mat4 matrix;
    camera_view_projection(painter->host->camera, frame.width / frame.height, matrix);
    glm_mat4_mulv(matrix, point, point);
    place[0] = (0.5F + point[0] / point[3] / 2) * frame.width;
    place[1] = (0.5F - point[1] / point[3] / 2) * frame.height;
    return point[3] > camera_near(painter->host->camera);
}

static void draw_ring(const Painter *painter, Overlay *overlay, Box frame, const float center[3],
                      float width, Color color) {
    enum { SEGMENTS = 96 };
    float from[2], to[2];
    bool from_shows = ring_point(painter, frame, center, 0, from);
    for (uint32_t i = 1; i <= SEGMENTS; i++) {
        const bool to_shows =
            ring_point(painter, frame, center, 2 * GLM_PIf * (float)i / SEGMENTS, to);
        if (from_shows && to_shows) {
            overlay_line(overlay, from[0], from[1], to[0], to[1], width, color);
        }
        memcpy(from, to, sizeof from);
        from_shows = to_shows;
    }
}

static uint32_t hint_count(void) {
    uint32_t count = 0;
    for (size_t i = 0; i < KEY_ROW_COUNT; i++) {
        count += KEY_ROWS[i].hint != NULL;
    }
    return count;
}

// While painting is off it is only its title, which tells a newcomer of the key.
static Box palette_box(const Painter *painter) {
    if (!painter->on) {
        return (Box){THEME_MARGIN, PALETTE_TOP, FOLDED_WIDTH, THEME_LINE + THEME_PADDING};
    }
    const float lines = (float)(1 + painter_maps(painter)->terrain.layer_count + hint_count());
    return (Box){THEME_MARGIN, PALETTE_TOP, PALETTE_WIDTH, lines * THEME_LINE + 2 * THEME_PADDING};
}

// Line 0 is the title, and the layers follow.
static Box palette_line(Box card, uint32_t line) {
    return (Box){card.x + 4, card.y + THEME_PADDING / 2 + (float)line * THEME_LINE, card.width - 8,
                 THEME_LINE};
}

bool palette_is_shown(const Painter *painter) {
    return painter_maps(painter) && !view_is_flat(painter->host->stage->request.view);
}

bool palette_at_cursor(const Painter *painter, uint32_t *line) {
    const Box card = palette_box(painter);
    const float x = painter->host->cursor[0] / painter->host->size->scale;
    const float y = painter->host->cursor[1] / painter->host->size->scale;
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

// A key that changes the brush also shows its value.
static void draw_hint(Overlay *overlay, Box line, const KeyRow *row, const Brush *brush) {
    char text[64];
    Color color = THEME_TEXT;
    if (row->action == ACTION_BRUSH_SIZE) {
        g_snprintf(text, sizeof text, "%s %.3g m", row->hint, 2 * brush->radius);
    } else if (row->action == ACTION_BRUSH_STRENGTH) {
        g_snprintf(text, sizeof text, "%s %.0f%%", row->hint, 100 * brush->strength);
    } else {
        g_strlcpy(text, row->hint, sizeof text);
        color = THEME_DIM;
    }
    draw_line(overlay, line, color, text, keys_row_label(row).text);
}

static void draw_palette(const Painter *painter, Overlay *overlay) {
    const Terrain *terrain = &painter_maps(painter)->terrain;
    Box card = palette_box(painter);
    overlay_box(overlay, card, THEME_RADIUS, THEME_CARD);
    const bool unsaved = painter->painting && painting_is_unsaved(painter->painting);
    draw_line(overlay, palette_line(card, 0), THEME_TEXT, unsaved ? "Paint  ·  unsaved" : "Paint",
              keys_label(ACTION_PAINT, 0).text);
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
                  slash ? slash + 1 : path, keys_label(ACTION_CHOOSE_LAYER, i).text);
    }
    card.y += THEME_PADDING;
    uint32_t line = 1 + terrain->layer_count;
    for (const KeyRow *row = KEY_ROWS; row < KEY_ROWS + KEY_ROW_COUNT; row++) {
        if (row->hint) {
            draw_hint(overlay, palette_line(card, line++), row, &painter->brush);
        }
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

void palette_draw(const void *self, Overlay *overlay, Box frame) {
    const Painter *painter = self;
    vec3 center;
    if (!question_is_open(painter->host->question) && painter_pick(painter, center)) {
        draw_ring(painter, overlay, frame, center, 4, THEME_SHADE);
        draw_ring(painter, overlay, frame, center, 2, THEME_ACCENT);
    }
    if (palette_is_shown(painter)) {
        draw_palette(painter, overlay);
    }
    if (painter->shows_baked && painter->baked.texture) {
        const KeyLabel key = keys_label(ACTION_FLIP_BAKED, 0);
        char title[64], keys[2 * sizeof key + 64];
        g_snprintf(keys, sizeof keys, "%s: live   ·   Shift+%s: next size", key.text, key.text);
        g_snprintf(title, sizeof title, "Baked at %u × %u", painter->baked.texture->width,
                   painter->baked.texture->height);
        draw_card(overlay, frame, PALETTE_TOP + THEME_LINE + THEME_PADDING / 2, title, keys);
    }
}

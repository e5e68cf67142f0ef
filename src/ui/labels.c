#include "ui/labels.h"

#include "ui/theme.h"

#include <string.h>

#define PILL_HEIGHT 26.0F

// A smaller frame would be more label than picture.
static bool has_room(const Canvas *canvas) {
    return canvas_box(canvas).width >= 200 && canvas_box(canvas).height >= 150;
}

static void add_variant_labels(const Canvas *canvas, const Stage *stage, const Shot *shot) {
    const Request *request = &stage->request;
    const Box frame = canvas_box(canvas);
    Overlay *overlay = canvas->overlay;
    for (uint32_t i = 0; i < request->variant_count; i++) {
        const Rect region = canvas_region(canvas, stage, shot, i);
        const float left = (float)region.x / canvas->scale;
        const float room = (float)region.width / canvas->scale - 2 * THEME_PADDING - THEME_MARGIN;
        if (i > 0) {
            overlay_box(overlay, (Box){left - 1, 0, 2, frame.height}, 0, THEME_CARD);
            overlay_box(overlay, (Box){left, 0, 1, frame.height}, 0, THEME_TEXT);
        }
        char whole[512];
        g_snprintf(whole, sizeof whole, "%s = %s", request->compared->key,
                   request->compared_values[i]);
        const char *text = overlay_text_width(overlay, THEME_FONT, whole) <= room
                               ? whole
                               : request->compared_values[i];
        const float width = fminf(overlay_text_width(overlay, THEME_FONT, text), room);
        const float middle = left + (float)region.width / canvas->scale / 2;
        const float top = frame.height - THEME_MARGIN - PILL_HEIGHT;
        if (room > THEME_FONT) {
            overlay_box(overlay,
                        (Box){middle - width / 2 - THEME_PADDING, top, width + 2 * THEME_PADDING,
                              PILL_HEIGHT},
                        THEME_RADIUS, THEME_CARD);
            overlay_text(overlay, middle, top + PILL_HEIGHT / 2,
                         theme_text(THEME_TEXT, ALIGN_CENTER, room), text);
        }
    }
}

static void add_mip_legend(const Canvas *canvas, bool above_labels) {
    const float title = 48;
    const float step = 24;
    const float width = title + step * MIP_LEVEL_COLORS + 4;
    const Box frame = canvas_box(canvas);
    if (frame.width < width) {
        return;
    }
    const Box card = {(frame.width - width) / 2,
                      frame.height - (THEME_MARGIN + PILL_HEIGHT) * (above_labels ? 2.0F : 1.0F),
                      width, PILL_HEIGHT};
    const float middle = card.y + card.height / 2;
    overlay_box(canvas->overlay, card, THEME_RADIUS, THEME_CARD);
    overlay_text(canvas->overlay, card.x + THEME_PADDING, middle,
                 theme_text(THEME_TEXT, ALIGN_LEFT, 0), "level");
    for (uint32_t level = 0; level < MIP_LEVEL_COLORS; level++) {
        const Box swatch = {card.x + title + step * (float)level, card.y + 4, step - 1,
                            card.height - 8};
        const Color color = mip_level_color(level);
        const bool is_bright = 3 * color.r + 6 * color.g + color.b > 1200;
        char number[8];
        g_snprintf(number, sizeof number, level + 1 < MIP_LEVEL_COLORS ? "%u" : "%u+", level);
        overlay_box(canvas->overlay, swatch, 2, color);
        overlay_text(canvas->overlay, swatch.x + swatch.width / 2, middle,
                     (TextStyle){10, is_bright ? THEME_CARD : THEME_TEXT, ALIGN_CENTER, 0}, number);
    }
}

// The two levels at the top are named above, and the others on their right.
static void add_level_labels(const Canvas *canvas, const FlatView *view, uint32_t face) {
    static const char *const face_names[] = {"+X   ", "−X   ", "+Y   ", "−Y   ", "+Z   ", "−Z   "};
    const Texture *texture = view->faces[face];
    const TextStyle style = {THEME_SMALL_FONT, THEME_DIM, ALIGN_LEFT, 0};
    double last_y = -INFINITY;
    for (uint32_t level = 0; level < texture->levels; level++) {
        const FlatPlace place = flat_level_place(view, canvas->target, face, level);
        const double x = level > 1 ? place.x + place.width + 6 * canvas->scale : place.x;
        const double y = level > 1 ? place.y + place.height / 2 : place.y - 9 * canvas->scale;
        const bool crowded = level > 1 && y - last_y < (THEME_SMALL_FONT + 1) * canvas->scale;
        if (crowded || x < view->region.x || x >= view->region.x + view->region.width) {
            continue;
        }
        last_y = y;
        char text[64];
        if (level > 0 && view->face_count > 1) {
            g_snprintf(text, sizeof text, "%u", level);
        } else {
            g_snprintf(text, sizeof text, "%s%u:  %u × %u",
                       view->face_count > 1 ? face_names[face] : "", level,
                       level_extent(texture->width, level), level_extent(texture->height, level));
        }
        overlay_text(canvas->overlay, (float)x / canvas->scale, (float)y / canvas->scale, style,
                     text);
    }
}

bool labels_draw(Canvas *canvas, const Stage *stage, const Shot *shot, Error *error) {
    const Request *request = &stage->request;
    const bool shows_mips = request->view == VIEW_MIP;
    const bool shows_levels = request->view == VIEW_LEVELS;
    if (!(request->compared || shows_mips || shows_levels) || !has_room(canvas)) {
        return true;
    }
    if (!canvas_overlay(canvas, error)) {
        return false;
    }
    for (uint32_t i = 0; shows_levels && i < request->variant_count; i++) {
        const FlatView view = canvas_flat_view(canvas, stage, shot, i);
        for (uint32_t face = 0; face < view.face_count; face++) {
            add_level_labels(canvas, &view, face);
        }
    }
    if (request->compared) {
        add_variant_labels(canvas, stage, shot);
    }
    if (shows_mips) {
        add_mip_legend(canvas, request->compared != NULL);
    }
    return overlay_draw(canvas->overlay, canvas->target, error);
}

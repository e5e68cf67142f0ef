#include "ui/labels.h"

#include "shaders/bindings.h"
#include "stage/remarks.h"
#include "ui/theme.h"

#include <stdio.h>

#define PILL_HEIGHT 26.0F
#define FIGURE_HEIGHT 15.0F

// `figures`, unless it is NULL, are smaller lines below the name. They may eat into the padding.
static void add_pill(Overlay *overlay, float middle, float bottom, float room, const char *name,
                     char **figures) {
    const uint32_t count = figures ? g_strv_length(figures) : 0;
    const TextStyle small = {THEME_SMALL_FONT, THEME_TEXT, ALIGN_CENTER, room + 2 * THEME_PADDING};
    float width = overlay_text_width(overlay, THEME_FONT, name);
    for (uint32_t i = 0; i < count; i++) {
        width = fmaxf(width, overlay_text_width(overlay, THEME_SMALL_FONT, figures[i]));
    }
    width = fminf(width, room) + 2 * THEME_PADDING;
    const float height = PILL_HEIGHT + (float)count * FIGURE_HEIGHT;
    const float line = bottom - height + PILL_HEIGHT / 2;
    overlay_box(overlay, (Box){middle - width / 2, bottom - height, width, height}, THEME_RADIUS,
                THEME_CARD);
    overlay_text(overlay, middle, line, theme_text(THEME_TEXT, ALIGN_CENTER, room), name);
    for (uint32_t i = 0; i < count; i++) {
        overlay_text(overlay, middle, line + 1 + (float)(i + 1) * FIGURE_HEIGHT, small, figures[i]);
    }
}

static void add_variant_labels(const Labelled *picture, Overlay *overlay, Box frame) {
    const Request *request = &picture->stage->request;
    for (uint32_t i = 0; i < request->variant_count; i++) {
        const Rect region = picture->regions[i];
        const float left = (float)region.x / picture->scale;
        const float room = (float)region.width / picture->scale - 2 * THEME_PADDING - THEME_MARGIN;
        if (i > 0) {
            overlay_box(overlay, (Box){left - 1, 0, 2, frame.height}, 0, THEME_CARD);
            overlay_box(overlay, (Box){left, 0, 1, frame.height}, 0, THEME_TEXT);
        }
        char whole[512];
        const char *key = request->compared->key;
        g_snprintf(whole, sizeof whole, "%s%s%s", key, *key ? " = " : "",
                   request->compared_values[i]);
        const char *name = overlay_text_width(overlay, THEME_FONT, whole) <= room
                               ? whole
                               : request->compared_values[i];
        g_auto(GStrv) figures = encoding_figures(&picture->stage->variants[i]);
        const float middle = left + (float)region.width / picture->scale / 2;
        if (room > THEME_FONT) {
            add_pill(overlay, middle, frame.height - THEME_MARGIN, room, name, figures);
        }
    }
}

static void name_swatch(View view, uint32_t index, char *text, size_t size) {
    const char *more = index + 1 < MIP_LEVEL_COLORS ? "" : "+";
    const uint32_t number = view == VIEW_MIP ? index : (uint32_t)LEAST_DENSITY << index;
    if (number < 1024) {
        snprintf(text, size, "%u%s", number, more);
    } else {
        snprintf(text, size, "%uk%s", number / 1024, more);
    }
}

// Of the mip view or the density view, which have the same colours.
static void add_legend(View view, Overlay *overlay, Box frame, float raised) {
    const float title = view == VIEW_MIP ? 48 : 84;
    const float step = view == VIEW_MIP ? 24 : 32;
    const float width = title + step * MIP_LEVEL_COLORS + 4;
    if (frame.width < width) {
        return;
    }
    const Box card = {(frame.width - width) / 2, frame.height - THEME_MARGIN - PILL_HEIGHT - raised,
                      width, PILL_HEIGHT};
    const float middle = card.y + card.height / 2;
    overlay_box(overlay, card, THEME_RADIUS, THEME_CARD);
    overlay_text(overlay, card.x + THEME_PADDING, middle, theme_text(THEME_TEXT, ALIGN_LEFT, 0),
                 view == VIEW_MIP ? "level" : "texels / m");
    for (uint32_t level = 0; level < MIP_LEVEL_COLORS; level++) {
        const Box swatch = {card.x + title + step * (float)level, card.y + 4, step - 1,
                            card.height - 8};
        const Color color = mip_level_color(level);
        const bool is_bright = 3 * color.r + 6 * color.g + color.b > 1200;
        char number[8];
        name_swatch(view, level, number, sizeof number);
        overlay_box(overlay, swatch, 2, color);
        overlay_text(overlay, swatch.x + swatch.width / 2, middle,
                     (TextStyle){10, is_bright ? THEME_CARD : THEME_TEXT, ALIGN_CENTER, 0}, number);
    }
}

// The two levels at the top are named above, and the others on their right.
static void add_level_labels(const Labelled *picture, Overlay *overlay, const FlatView *view,
                             uint32_t face) {
    static const char *const face_names[] = {"+X   ", "−X   ", "+Y   ", "−Y   ", "+Z   ", "−Z   "};
    const Texture *texture = view->faces[face];
    const TextStyle style = {THEME_SMALL_FONT, THEME_DIM, ALIGN_LEFT, 0};
    double last_y = -INFINITY;
    for (uint32_t level = 0; level < texture->levels; level++) {
        const FlatPlace place = flat_level_place(view, picture->target, face, level);
        const double x = level > 1 ? place.x + place.width + 6 * picture->scale : place.x;
        const double y = level > 1 ? place.y + place.height / 2 : place.y - 9 * picture->scale;
        const bool crowded = level > 1 && y - last_y < (THEME_SMALL_FONT + 1) * picture->scale;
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
        overlay_text(overlay, (float)x / picture->scale, (float)y / picture->scale, style, text);
    }
}

static bool has_legend(View view) {
    return view == VIEW_MIP || view == VIEW_DENSITY;
}

bool labels_are_needed(const Request *request, Box frame) {
    // A smaller frame would be more label than picture.
    const bool has_room = frame.width >= 200 && frame.height >= 150;
    return has_room &&
           (request->compared || has_legend(request->view) || request->view == VIEW_LEVELS);
}

void labels_add(const Labelled *picture, Overlay *overlay, Box frame) {
    const Request *request = &picture->stage->request;
    for (uint32_t i = 0; request->view == VIEW_LEVELS && i < request->variant_count; i++) {
        for (uint32_t face = 0; face < picture->levels[i].face_count; face++) {
            add_level_labels(picture, overlay, &picture->levels[i], face);
        }
    }
    if (request->compared) {
        add_variant_labels(picture, overlay, frame);
    }
    if (has_legend(request->view)) {
        const float labels =
            THEME_MARGIN + PILL_HEIGHT + (request_format(request, 0) ? 2 * FIGURE_HEIGHT : 0);
        add_legend(request->view, overlay, frame, request->compared ? labels : 0);
    }
}

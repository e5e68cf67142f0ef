#include "ui/panel.h"

#include "ui/card.h"
#include "ui/theme.h"

#define WIDTH 252.0F
#define CLOSED_WIDTH 112.0F
#define TITLE_HEIGHT 30.0F
#define KEY_WIDTH 22.0F
#define TIP_WIDTH 300.0F

static uint32_t shown_rows(const Panel *panel, Box frame) {
    const float room = frame.height - 2 * THEME_MARGIN - TITLE_HEIGHT - THEME_PADDING;
    return panel->open ? MIN(panel->rows.count, (uint32_t)fmaxf(room / THEME_LINE, 0)) : 0;
}

static uint32_t first_shown(const Panel *panel, Box frame) {
    return MIN(panel->first_shown, panel->rows.count - shown_rows(panel, frame));
}

void panel_scroll(Panel *panel, Box frame, int32_t rows) {
    panel->first_shown = (uint32_t)MAX((int32_t)first_shown(panel, frame) + rows, 0);
}

Box panel_box(const Panel *panel, Box frame) {
    const float width = panel->open ? WIDTH : CLOSED_WIDTH;
    const float rows = (float)shown_rows(panel, frame) * THEME_LINE;
    return (Box){frame.width - THEME_MARGIN - width, THEME_MARGIN, width,
                 TITLE_HEIGHT + (panel->open ? rows + THEME_PADDING : 0)};
}

Box panel_title_box(const Panel *panel, Box frame) {
    Box title = panel_box(panel, frame);
    title.height = TITLE_HEIGHT;
    return title;
}

static Box row_box(Box card, uint32_t position) {
    return (Box){card.x + 4, card.y + TITLE_HEIGHT + 4 + (float)position * THEME_LINE,
                 card.width - 8, THEME_LINE};
}

const PanelRow *panel_row_at(const Panel *panel, Box frame, float x, float y) {
    for (uint32_t i = 0; i < shown_rows(panel, frame); i++) {
        if (box_contains(row_box(panel_box(panel, frame), i), x, y)) {
            return &panel->rows.items[first_shown(panel, frame) + i];
        }
    }
    return NULL;
}

static void draw_key(Overlay *overlay, Box card, float y, const char *name) {
    card_draw_key(overlay, card.x + card.width - THEME_PADDING - KEY_WIDTH / 2, y, KEY_WIDTH, name);
}

// A row's help, beside the panel.
static void draw_tip(Overlay *overlay, Box card, Box row, const char *text) {
    const vec2 top_right = {1, 0};
    const vec2 place = {card.x - 6, row.y - THEME_PADDING / 2};
    if (place[0] >= TIP_WIDTH) {
        card_draw_message(overlay, place, top_right, TIP_WIDTH, THEME_CARD, text);
    }
}

// A rule runs from its label, if it has one, to the card's far side.
static void draw_heading(Overlay *overlay, Box card, float y, const char *label) {
    const float left = card.x + THEME_PADDING, right = card.x + card.width - THEME_PADDING;
    const float used =
        overlay_text(overlay, left, y, (TextStyle){10, THEME_FAINT, ALIGN_LEFT, 0}, label);
    const float start = left + (used > 0 ? used + 6 : 0);
    overlay_box(overlay, (Box){start, y, right - start, 1}, 0, THEME_RAISED);
}

static void draw_row(Overlay *overlay, Box card, float y, const PanelRow *row) {
    const float left = card.x + THEME_PADDING;
    const float key_room = row->action == ACTION_STEP_MAP ? 0 : KEY_WIDTH + 8;
    const float right = card.x + card.width - THEME_PADDING - key_room;
    const float used =
        overlay_text(overlay, left, y, theme_text(THEME_DIM, ALIGN_LEFT, 0), row->label);
    const Color color = row->locked ? THEME_FAINT : row->changed ? THEME_ACCENT : THEME_TEXT;
    overlay_text(overlay, right, y, theme_text(color, ALIGN_RIGHT, right - left - used - 8),
                 row->value);
    const KeyRow *keys = row->setting ? NULL : keys_row(row->action);
    if (keys) {
        draw_key(overlay, card, y, keys_row_label(keys).text);
    } else if (row->setting && row->setting->hot_key) {
        draw_key(overlay, card, y, (char[]){row->setting->hot_key, 0});
    }
}

static void draw_scroll_bar(const Panel *panel, Overlay *overlay, Box frame) {
    const Box card = panel_box(panel, frame);
    const float shown = (float)shown_rows(panel, frame);
    const float a_row = shown * THEME_LINE / (float)panel->rows.count;
    const float top = row_box(card, 0).y + a_row * (float)first_shown(panel, frame);
    overlay_box(overlay, (Box){card.x + card.width - 5, top, 3, a_row * shown}, 1, THEME_FAINT);
}

void panel_draw(const Panel *panel, Overlay *overlay, Box frame, float x, float y) {
    const Box card = panel_box(panel, frame);
    const uint32_t shown = shown_rows(panel, frame);
    overlay_box(overlay, card, THEME_RADIUS, THEME_CARD);
    overlay_text(overlay, card.x + THEME_PADDING, card.y + TITLE_HEIGHT / 2,
                 theme_text(THEME_TEXT, ALIGN_LEFT, 0), "Settings");
    draw_key(overlay, card, card.y + TITLE_HEIGHT / 2, keys_label(ACTION_PANEL, 0).text);
    if (shown > 0) {
        draw_heading(overlay, card, card.y + TITLE_HEIGHT, "");
    }
    if (shown < panel->rows.count) {
        draw_scroll_bar(panel, overlay, frame);
    }
    for (uint32_t i = 0; i < shown; i++) {
        const PanelRow *row = &panel->rows.items[first_shown(panel, frame) + i];
        const Box box = row_box(card, i);
        if (box_contains(box, x, y) && !row->locked) {
            overlay_box(overlay, box, 4, THEME_RAISED);
            draw_tip(overlay, card, box, row->help);
        }
        if (row->action == ACTION_NONE) {
            draw_heading(overlay, card, box.y + box.height / 2 + 2, row->label);
        } else {
            draw_row(overlay, card, box.y + box.height / 2, row);
        }
    }
}

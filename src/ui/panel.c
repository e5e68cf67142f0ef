#include "ui/panel.h"

#include "gpu/context.h"
#include "ui/hud.h"
#include "ui/theme.h"

#include <string.h>

#define WIDTH 252.0F
#define CLOSED_WIDTH 112.0F
#define TITLE_HEIGHT 30.0F
#define KEY_WIDTH 22.0F

static const char *const SAMPLE_COUNTS[] = {"1", "2", "4", "8", NULL};

static const char *const HELP[ROW_SETTING] = {
    [ROW_VIEW] = "the colour, one channel, the mip level in use, UVs, normals, or flat",
    [ROW_SHAPE] = "what the images lie on; the floor is for judging filters",
    [ROW_MSAA] = "samples a pixel, for smooth edges and the coverage blend",
    [ROW_EXPOSURE] = "in stops, for HDR images; the keys are ↑ and ↓",
};

// Each stands over a key of the settings table, and those that follow it.
static const char *const HEADINGS[][2] = {{"filter", "SAMPLING"},
                                          {"cull", "BLENDING"},
                                          {"mip_filter", "MIP CHAIN"},
                                          {"lit", "LIGHTING"},
                                          {"texturing", "COLOUR"}};

static PanelRow *add_row(Panel *panel, RowKind kind, const char *label, char key, const char *value,
                         bool changed) {
    PanelRow *row = &panel->rows[panel->row_count++];
    *row = (PanelRow){.kind = kind, .label = label, .key = key, .changed = changed};
    row->help = kind < ROW_SETTING ? HELP[kind] : NULL;
    g_strlcpy(row->value, value, sizeof row->value);
    return row;
}

// What the scene's own materials say. Free it with g_free.
static char *own_value(const Setting *setting, const Scene *scene) {
    enum { MOST_LOOKED_AT = 256 };
    const Material plain = material_default();
    char *first =
        setting_format(setting, scene->materials->len ? scene_material(scene, 0) : &plain);
    for (uint32_t i = 1; i < MIN(scene->materials->len, MOST_LOOKED_AT); i++) {
        g_autofree char *other = setting_format(setting, scene_material(scene, i));
        if (strcmp(first, other) != 0) {
            g_free(first);
            return g_strdup("mixed");
        }
    }
    return first;
}

static void add_setting(Panel *panel, const Setting *setting, const Request *request,
                        const Scene *scene) {
    const char *typed = request_find_override(request, setting);
    Material material = material_default();
    Error unreachable; // the value was checked when it was set
    g_autofree char *value = typed && setting_parse(setting, typed, &material, &unreachable)
                                 ? setting_format(setting, &material)
                                 : own_value(setting, scene);
    const bool locked = setting == request->compared;
    PanelRow *row = add_row(panel, ROW_SETTING, setting_option_name(setting), setting->hot_key,
                            locked ? "compared" : value, typed != NULL);
    row->setting = setting;
    row->help = setting->help;
    row->locked = locked;
}

static bool has_hdr(const Stage *stage) {
    GHashTableIter assets;
    g_hash_table_iter_init(&assets, stage->assets);
    for (void *asset; g_hash_table_iter_next(&assets, NULL, &asset);) {
        if (format_info(asset_texture(asset)->format)->is_float) {
            return true;
        }
    }
    return false;
}

void panel_update(Panel *panel, const ViewPlan *plan, const Stage *stage) {
    const Request *request = &plan->request;
    const Subject *subject = &request->subject;
    char number[16];
    panel->row_count = 0;
    add_row(panel, ROW_VIEW, "view", 'V', VIEW_NAMES[request->view], request->view != 0);
    if (stage->content->is_image_view && !stage->content->path && !subject->mesh) {
        const int32_t shape = subject->shape == UNSET ? SHAPE_CUBE : subject->shape;
        add_row(panel, ROW_SHAPE, "shape", 'C', IMAGE_VIEW_SHAPE_NAMES[shape], shape != SHAPE_CUBE);
    }
    g_snprintf(number, sizeof number, "%u", MIN(plan->size.samples, gpu_info()->max_samples));
    add_row(panel, ROW_MSAA, "msaa", 'Z', number, plan->size.samples > 1);
    if (has_hdr(stage)) {
        g_snprintf(number, sizeof number, "%g", plan->exposure);
        add_row(panel, ROW_EXPOSURE, "exposure", 0, number, plan->exposure != 0);
    }
    for (const Setting *setting = SETTINGS; setting->key; setting++) {
        for (size_t i = 0; i < G_N_ELEMENTS(HEADINGS); i++) {
            if (strcmp(setting->key, HEADINGS[i][0]) == 0) {
                add_row(panel, ROW_HEADING, HEADINGS[i][1], 0, "", false)->locked = true;
            }
        }
        if (setting->steps) {
            add_setting(panel, setting, request, stage->content->scene);
        }
    }
}

// From a value that isn't among them, the first step leads to an end.
static int32_t step_among(const char *const *values, const char *value, int32_t direction) {
    const int32_t count = (int32_t)g_strv_length((char **)values);
    for (int32_t i = 0; i < count && direction; i++) {
        if (strcmp(values[i], value) == 0) {
            return (i + direction + count) % count;
        }
    }
    return direction < 0 ? count - 1 : 0;
}

static uint32_t step_samples(const PanelRow *row, int32_t direction) {
    const char *counts[G_N_ELEMENTS(SAMPLE_COUNTS)] = {SAMPLE_COUNTS[0]};
    for (uint32_t i = 1; SAMPLE_COUNTS[i] && 1U << i <= gpu_info()->max_samples; i++) {
        counts[i] = SAMPLE_COUNTS[i];
    }
    return (uint32_t)strtoul(counts[step_among(counts, row->value, direction)], NULL, 10);
}

static void step_setting(const PanelRow *row, int32_t direction, const Stage *stage,
                         Request *request) {
    const char *const *steps = row->setting->steps;
    const int32_t next = step_among(steps, row->value, direction);
    g_autofree char *own = own_value(row->setting, stage->content->scene);
    // Past the last step, a scene with values of its own gets them back.
    const bool own_is_a_step = g_strv_contains(steps, own);
    const bool wraps = next == step_among(steps, "", direction);
    const bool to_own = own_is_a_step ? strcmp(steps[next], own) == 0 : wraps && row->changed;
    request_remove_override(request, row->setting);
    if (direction && !to_own) {
        Error unreachable; // the table's own values
        request_override(request, row->setting, steps[next], &unreachable);
    }
}

bool panel_step(const PanelRow *row, int32_t direction, const Stage *stage, ViewPlan *plan) {
    Request *request = &plan->request;
    switch (row->kind) {
    case ROW_VIEW:
        request->view = (View)step_among(VIEW_NAMES, row->value, direction);
        if (view_is_flat(request->view) && !stage->variants[0].asset) {
            request->view = direction > 0 ? VIEW_COLOR : VIEW_NORMALS;
        }
        return true;
    case ROW_SHAPE:
        request->subject.shape =
            direction ? step_among(IMAGE_VIEW_SHAPE_NAMES, row->value, direction) : SHAPE_CUBE;
        request->has_position = request->has_target = false;
        return true;
    case ROW_MSAA: plan->size.samples = step_samples(row, direction); return false;
    case ROW_EXPOSURE:
        plan_step_exposure(plan, direction ? (float)direction : -plan->exposure);
        return false;
    case ROW_HEADING:
    case ROW_SETTING:
        if (!row->locked) {
            step_setting(row, direction, stage, request);
        }
        return !row->locked;
    }
    return false;
}

static uint32_t shown_rows(const Panel *panel, Box frame) {
    const float room = frame.height - 2 * THEME_MARGIN - TITLE_HEIGHT - THEME_PADDING;
    return panel->open ? MIN(panel->row_count, (uint32_t)fmaxf(room / THEME_LINE, 0)) : 0;
}

static uint32_t first_shown(const Panel *panel, Box frame) {
    return MIN(panel->first_shown, panel->row_count - shown_rows(panel, frame));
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
            return &panel->rows[first_shown(panel, frame) + i];
        }
    }
    return NULL;
}

const PanelRow *panel_row_for_key(const Panel *panel, int32_t key) {
    for (uint32_t i = 0; i < panel->row_count; i++) {
        if (panel->rows[i].key == key) {
            return &panel->rows[i];
        }
    }
    return NULL;
}

static void draw_key(Overlay *overlay, Box card, float y, const char *name) {
    const Box cap = {card.x + card.width - THEME_PADDING - KEY_WIDTH, y - 8, KEY_WIDTH, 16};
    overlay_box(overlay, cap, 3, THEME_RAISED);
    overlay_text(overlay, cap.x + cap.width / 2, y,
                 (TextStyle){THEME_SMALL_FONT, THEME_TEXT, ALIGN_CENTER, 0}, name);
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
    const float right = card.x + card.width - THEME_PADDING - KEY_WIDTH - 8;
    const float used =
        overlay_text(overlay, left, y, theme_text(THEME_DIM, ALIGN_LEFT, 0), row->label);
    const Color color = row->locked ? THEME_FAINT : row->changed ? THEME_ACCENT : THEME_TEXT;
    overlay_text(overlay, right, y, theme_text(color, ALIGN_RIGHT, right - left - used - 8),
                 row->value);
    if (row->key || row->kind == ROW_EXPOSURE) {
        draw_key(overlay, card, y, row->key ? (char[]){row->key, 0} : "↕");
    }
}

static void draw_scroll_bar(const Panel *panel, Overlay *overlay, Box frame) {
    const Box card = panel_box(panel, frame);
    const float shown = (float)shown_rows(panel, frame);
    const float a_row = shown * THEME_LINE / (float)panel->row_count;
    const float top = row_box(card, 0).y + a_row * (float)first_shown(panel, frame);
    overlay_box(overlay, (Box){card.x + card.width - 5, top, 3, a_row * shown}, 1, THEME_FAINT);
}

void panel_draw(const Panel *panel, Overlay *overlay, Box frame, float x, float y) {
    const Box card = panel_box(panel, frame);
    const uint32_t shown = shown_rows(panel, frame);
    overlay_box(overlay, card, THEME_RADIUS, THEME_CARD);
    overlay_text(overlay, card.x + THEME_PADDING, card.y + TITLE_HEIGHT / 2,
                 theme_text(THEME_TEXT, ALIGN_LEFT, 0), "Settings");
    draw_key(overlay, card, card.y + TITLE_HEIGHT / 2, "F2");
    if (shown > 0) {
        draw_heading(overlay, card, card.y + TITLE_HEIGHT, "");
    }
    if (shown < panel->row_count) {
        draw_scroll_bar(panel, overlay, frame);
    }
    for (uint32_t i = 0; i < shown; i++) {
        const PanelRow *row = &panel->rows[first_shown(panel, frame) + i];
        const Box box = row_box(card, i);
        if (box_contains(box, x, y) && !row->locked) {
            overlay_box(overlay, box, 4, THEME_RAISED);
            hud_draw_tip(overlay, card.x - 6, box.y - THEME_PADDING / 2, row->help);
        }
        if (row->kind == ROW_HEADING) {
            draw_heading(overlay, card, box.y + box.height / 2 + 2, row->label);
        } else {
            draw_row(overlay, card, box.y + box.height / 2, row);
        }
    }
}

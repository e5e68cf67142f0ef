#include "ui/panel_rows.h"

#include "gpu/context.h"
#include "scene/image_view.h"

#include <string.h>

static const char *const SAMPLE_COUNTS[] = {"1", "2", "4", "8", NULL};

// Each stands over a key of the settings table, and those that follow it.
static const char *const HEADINGS[][2] = {{"filter", "SAMPLING"},
                                          {"cull", "BLENDING"},
                                          {"mip_filter", "MIP CHAIN"},
                                          {"lit", "LIGHTING"},
                                          {"texturing", "COLOUR"}};

static void add_row(PanelRows *rows, const char *value, PanelRow row) {
    g_assert(rows->count < G_N_ELEMENTS(rows->items));
    g_strlcpy(row.value, value, sizeof row.value);
    rows->items[rows->count++] = row;
}

static char *value_in(const Setting *setting, const Request *request, Material material) {
    request_adapt(request, 0, &material);
    // Another key may change this one's default, as `lit` does that of `shading`.
    for (const Override *other = request->overrides;
         other < request->overrides + request->override_count; other++) {
        if (other->setting != setting && !other->setting->in_sampling) {
            setting_parse(other->setting, other->value, &material, &(Error){0});
        }
    }
    return setting_format(setting, &material);
}

// What the scene's own materials say. Free it with g_free.
static char *own_value(const Setting *setting, const Request *request, const Scene *scene) {
    enum { MOST_LOOKED_AT = 256 };
    char *first = value_in(setting, request,
                           scene->materials->len ? *scene_material(scene, 0) : material_default());
    for (uint32_t i = 1; i < MIN(scene->materials->len, MOST_LOOKED_AT); i++) {
        g_autofree char *other = value_in(setting, request, *scene_material(scene, i));
        if (strcmp(first, other) != 0) {
            g_free(first);
            return g_strdup("mixed");
        }
    }
    return first;
}

static void add_setting(PanelRows *rows, const Setting *setting, const Request *request,
                        const Scene *scene) {
    const char *typed = request_find_override(request, setting);
    Material material = material_default();
    Error unreachable; // the value was checked when it was set
    g_autofree char *value = typed && setting_parse(setting, typed, &material, &unreachable)
                                 ? setting_format(setting, &material)
                                 : own_value(setting, request, scene);
    const bool locked = setting == request->compared;
    add_row(rows, locked ? "compared" : value,
            (PanelRow){.action = ACTION_STEP_SETTING,
                       .setting = setting,
                       .label = setting_option_name(setting),
                       .help = setting->help,
                       .changed = typed != NULL,
                       .locked = locked});
}

static bool has_hdr(const Stage *stage) {
    GHashTableIter assets;
    g_hash_table_iter_init(&assets, stage->assets);
    for (void *asset; g_hash_table_iter_next(&assets, NULL, &asset);) {
        if (!((Asset *)asset)->plate && format_info(asset_texture(asset)->format)->is_float) {
            return true;
        }
    }
    return false;
}

static int32_t usual_shape(const Subject *subject) {
    return subject_shape(&(Subject){.shape = UNSET, .as_materials = subject->as_materials});
}

static void add_sky_rows(PanelRows *rows, const Request *request, const Sky *sky) {
    const bool is_shown = request->show_sky == UNSET ? !sky->is_hidden : request->show_sky != 0;
    add_row(rows, is_shown ? "on" : "off",
            (PanelRow){.action = ACTION_STEP_SKY,
                       .label = "show-sky",
                       .help = "off shows the background, while the sky still lights",
                       .changed = request->show_sky != UNSET});
    if (sky->light || format_info(sky->cube->format)->is_float) {
        add_row(
            rows,
            TONE_MAP_NAMES[request->tone_map == UNSET ? (int32_t)sky->tone_map : request->tone_map],
            (PanelRow){.action = ACTION_STEP_TONE_MAP,
                       .label = "tone-map",
                       .help = "how bright light is fitted to the screen",
                       .changed = request->tone_map != UNSET});
    }
}

// The one image that the materials have in a slot, "several", or NULL. Free it with g_free.
static char *image_name(const Scene *scene, SlotKind kind) {
    const char *image = NULL;
    for (uint32_t i = 0; i < scene->materials->len; i++) {
        const char *own = material_image(scene_material(scene, i), kind);
        if (image && own && own != image) {
            return g_strdup("several");
        }
        image = own ? own : image;
    }
    if (!image) {
        return NULL;
    }
    // The end of a name is what tells a set's files apart.
    enum { MOST_LETTERS = 17 };
    g_autofree char *name = g_filename_display_basename(image);
    const glong excess = g_utf8_strlen(name, -1) - MOST_LETTERS;
    return excess > 0 ? g_strconcat("…", g_utf8_offset_to_pointer(name, excess + 1), NULL)
                      : g_steal_pointer(&name);
}

// Only once there is more than a base colour, which `texturing` switches.
static void add_map_rows(PanelRows *rows, const Request *request, const Scene *scene) {
    const uint32_t before = rows->count;
    add_row(rows, "", (PanelRow){.label = "MAPS", .locked = true});
    bool has_maps = false;
    for (SlotKind kind = 0; kind < SLOT_COUNT; kind++) {
        const Setting *setting = setting_of_slot(kind);
        const bool is_hidden = request->hidden_slots & 1U << kind;
        const bool locked = setting == request->compared;
        g_autofree char *name = image_name(scene, kind);
        if (name || is_hidden) {
            has_maps |= kind != SLOT_COLOR || is_hidden;
            add_row(rows,
                    locked      ? "compared"
                    : is_hidden ? "none"
                                : name,
                    (PanelRow){.action = ACTION_STEP_MAP,
                               .setting = setting,
                               .slot = kind,
                               .label = setting_option_name(setting),
                               .help = "click to see the material without this map, and with it",
                               .changed = is_hidden,
                               .locked = locked});
        }
    }
    rows->count = has_maps ? rows->count : before;
}

static void add_view_rows(PanelRows *rows, const ViewPlan *plan, const Stage *stage) {
    const Request *request = &plan->request;
    const Subject *subject = &request->subject;
    char number[16];
    add_row(
        rows, VIEW_NAMES[request->view],
        (PanelRow){.action = ACTION_STEP_VIEW,
                   .label = "view",
                   .help = "the colour, a channel or a map, the mip level, UVs, density, or flat",
                   .changed = request->view != VIEW_COLOR});
    if (stage->content->is_image_view && !stage->content->path && !subject->mesh) {
        const int32_t shape = subject_shape(subject);
        add_row(rows, IMAGE_VIEW_SHAPE_NAMES[shape],
                (PanelRow){.action = ACTION_STEP_SHAPE,
                           .label = "shape",
                           .help = "what the images lie on; the floor is for judging filters",
                           .changed = shape != usual_shape(subject)});
    }
    g_snprintf(number, sizeof number, "%u", MIN(plan->size.samples, gpu_info()->max_samples));
    add_row(rows, number,
            (PanelRow){.action = ACTION_STEP_MSAA,
                       .label = "msaa",
                       .help = "samples a pixel, for smooth edges and the coverage blend",
                       .changed = plan->size.samples != window_usual_samples()});
    if (has_hdr(stage) || stage->variants[0].sky.light) {
        g_snprintf(number, sizeof number, "%g", plan->exposure);
        add_row(rows, number,
                (PanelRow){.action = ACTION_STEP_EXPOSURE,
                           .label = "exposure",
                           .help = "in stops, for HDR images and pbr materials",
                           .changed = plan->exposure != 0});
    }
}

static void add_shadows_row(PanelRows *rows, const Request *request, const Scene *scene) {
    const bool are_on = request->shadows == UNSET ? scene->shadows : request->shadows != 0;
    add_row(rows, are_on ? "on" : "off",
            (PanelRow){.action = ACTION_STEP_SHADOWS,
                       .label = "shadows",
                       .help = "from the directional light, on lit and pbr materials",
                       .changed = request->shadows != UNSET});
}

void panel_rows_update(PanelRows *rows, const ViewPlan *plan, const Stage *stage) {
    rows->count = 0;
    const Variant *variant = &stage->variants[0];
    add_view_rows(rows, plan, stage);
    if (variant->sky.cube) {
        add_sky_rows(rows, &plan->request, &variant->sky);
    }
    add_map_rows(rows, &plan->request, variant->scene);
    for (const Setting *setting = SETTINGS; setting->key; setting++) {
        for (size_t i = 0; i < G_N_ELEMENTS(HEADINGS); i++) {
            if (strcmp(setting->key, HEADINGS[i][0]) == 0) {
                add_row(rows, "", (PanelRow){.label = HEADINGS[i][1], .locked = true});
            }
        }
        if (g_str_equal(setting->key, "lit") && scene_takes_light(variant->scene)) {
            add_shadows_row(rows, &plan->request, stage->content->scene);
        }
        if (setting->steps && (!setting->is_physical || variant->sky.light)) {
            add_setting(rows, setting, &plan->request, stage->content->scene);
        }
    }
}

const PanelRow *panel_rows_find(const PanelRows *rows, KeyPress press) {
    for (const PanelRow *row = rows->items; row < rows->items + rows->count; row++) {
        if (press.action && row->action == press.action && row->setting == press.setting) {
            return row;
        }
    }
    return NULL;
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
    g_autofree char *own = own_value(row->setting, request, stage->content->scene);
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

bool panel_row_step(const PanelRow *row, int32_t direction, const Stage *stage, ViewPlan *plan) {
    Request *request = &plan->request;
    switch (row->action) {
    case ACTION_STEP_VIEW:
        request->view = (View)step_among(VIEW_NAMES, row->value, direction);
        if (view_is_flat(request->view) && !stage->variants[0].asset) {
            request->view = direction > 0 ? VIEW_COLOR : VIEW_DENSITY;
        }
        return true;
    case ACTION_STEP_SHAPE:
        request->subject.shape = direction
                                     ? step_among(IMAGE_VIEW_SHAPE_NAMES, row->value, direction)
                                     : usual_shape(&request->subject);
        request->has_position = request->has_target = false;
        return true;
    case ACTION_STEP_MSAA:
        plan->size.samples = direction ? step_samples(row, direction) : window_usual_samples();
        return false;
    case ACTION_STEP_EXPOSURE:
        plan_step_exposure(plan, direction ? (float)direction : -plan->exposure);
        return false;
    case ACTION_STEP_SKY:
        request->show_sky = direction ? strcmp(row->value, "off") == 0 : UNSET;
        return true;
    case ACTION_STEP_SHADOWS:
        request->shadows = direction ? strcmp(row->value, "off") == 0 : UNSET;
        return true;
    case ACTION_STEP_TONE_MAP:
        request->tone_map = direction ? step_among(TONE_MAP_NAMES, row->value, direction) : UNSET;
        return true;
    case ACTION_STEP_MAP:
        request->hidden_slots ^= !row->locked && (direction || row->changed) ? 1U << row->slot : 0;
        return !row->locked;
    case ACTION_STEP_SETTING:
        if (!row->locked) {
            step_setting(row, direction, stage, request);
        }
        return !row->locked;
    default: return false;
    }
}

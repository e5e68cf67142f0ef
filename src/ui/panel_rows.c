#include "ui/panel_rows.h"

#include "base/text.h"
#include "gpu/context.h"
#include "scene/images.h"

#include <string.h>

static const char *const ON_OFF[] = {"on", "off", NULL};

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
                        const Scene *scene, uint32_t traits) {
    const char *typed = request_find_override(request, setting);
    Material material = material_default();
    Error unreachable; // the value was checked when it was set
    g_autofree char *value = typed && setting_parse(setting, typed, &material, &unreachable)
                                 ? setting_format(setting, &material)
                                 : own_value(setting, request, scene);
    const bool locked = setting == request->compared;
    const SettingRow *look = setting_row(setting);
    add_row(rows, locked ? "compared" : value,
            (PanelRow){.action = ACTION_STEP_SETTING,
                       .setting = setting,
                       .task = look->task,
                       .label = setting_option_name(setting),
                       .hint = look->hint,
                       .steps = setting->steps,
                       .range = look->range,
                       .changed = typed != NULL,
                       .locked = locked,
                       .is_idle = (look->needs & ~traits) != 0});
}

static int32_t usual_shape(const Subject *subject) {
    return subject_shape(&(Subject){.shape = UNSET, .as_materials = subject->as_materials});
}

static void add_light_rows(PanelRows *rows, const Request *request, const Stage *stage) {
    const Variant *variant = &stage->variants[0];
    const Sky *sky = &variant->sky;
    const bool is_flat = view_is_flat(stage->request.view);
    if (sky->cube) {
        const bool is_shown = request->show_sky == UNSET ? !sky->is_hidden : request->show_sky != 0;
        add_row(rows, ON_OFF[!is_shown],
                (PanelRow){.action = ACTION_STEP_SKY,
                           .task = TASK_LIGHTING,
                           .label = "show-sky",
                           .hint = "Off shows the background, while the sky still lights",
                           .steps = ON_OFF,
                           .changed = request->show_sky != UNSET,
                           .is_idle = is_flat});
    }
    if (sky->cube && (sky->light || format_info(sky->cube->format)->is_float)) {
        add_row(
            rows,
            TONE_MAP_NAMES[request->tone_map == UNSET ? (int32_t)sky->tone_map : request->tone_map],
            (PanelRow){.action = ACTION_STEP_TONE_MAP,
                       .task = TASK_LIGHTING,
                       .label = "tone-map",
                       .hint = "How bright light is fitted to the screen",
                       .steps = TONE_MAP_NAMES,
                       .changed = request->tone_map != UNSET,
                       .is_idle = is_flat});
    }
    if (scene_takes_light(variant->scene)) {
        const bool are_on =
            request->shadows == UNSET ? stage->content->scene->shadows : request->shadows != 0;
        add_row(rows, ON_OFF[!are_on],
                (PanelRow){.action = ACTION_STEP_SHADOWS,
                           .task = TASK_LIGHTING,
                           .label = "shadows",
                           .hint = "From the directional light, on lit and pbr materials",
                           .steps = ON_OFF,
                           .changed = request->shadows != UNSET,
                           .is_idle = is_flat});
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
    return image ? scene_image_name(scene, image) : NULL;
}

// Only once there is more than a base colour, which `texturing` switches.
static void add_map_rows(PanelRows *rows, const Request *request, const Scene *scene) {
    const uint32_t before = rows->count;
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
                               .task = TASK_MAPS,
                               .label = setting_option_name(setting),
                               .hint = "Shows the material without this map, and with it",
                               .changed = is_hidden,
                               .locked = locked,
                               .is_idle = view_is_flat(request->view)});
        }
    }
    rows->count = has_maps ? rows->count : before;
}

// The grid is no view of a stage, and the flat ones need a texture.
static const char *const *view_steps(bool has_texture) {
    static const char *names[2][VIEW_COUNT];
    memcpy(names[has_texture], VIEW_NAMES,
           (has_texture ? VIEW_GRID : VIEW_LEVELS) * sizeof *VIEW_NAMES);
    return names[has_texture];
}

static const char *const *sample_steps(void) {
    static const char *const all[] = {"1", "2", "4", "8"};
    static const char *counts[G_N_ELEMENTS(all) + 1];
    for (uint32_t i = 0; i < G_N_ELEMENTS(all); i++) {
        counts[i] = i == 0 || 1U << i <= gpu_info()->max_samples ? all[i] : NULL;
    }
    return counts;
}

static void add_view_rows(PanelRows *rows, const ViewPlan *plan, const Stage *stage,
                          uint32_t traits) {
    const Request *request = &plan->request;
    const Subject *subject = &request->subject;
    const bool is_flat = !(traits & TRAIT_SCENE);
    char number[16];
    add_row(
        rows, VIEW_NAMES[request->view],
        (PanelRow){.action = ACTION_STEP_VIEW,
                   .label = "view",
                   .hint = "The colour, a channel or a map, the mip level, UVs, density, or flat",
                   .steps = view_steps(stage->variants[0].image != NULL),
                   .changed = request->view != VIEW_COLOR,
                   .is_idle = request->view == VIEW_IMAGE});
    if (stage->content->is_image_view && !stage->content->path && !subject->mesh) {
        const int32_t shape = subject_shape(subject);
        add_row(rows, IMAGE_VIEW_SHAPE_NAMES[shape],
                (PanelRow){.action = ACTION_STEP_SHAPE,
                           .label = "shape",
                           .hint = "What the images lie on; the floor is for judging filters",
                           .steps = IMAGE_VIEW_SHAPE_NAMES,
                           .changed = shape != usual_shape(subject),
                           .is_idle = is_flat});
    }
    g_snprintf(number, sizeof number, "%u", MIN(plan->size.samples, gpu_info()->max_samples));
    add_row(rows, number,
            (PanelRow){.action = ACTION_STEP_MSAA,
                       .label = "msaa",
                       .hint = "Samples a pixel, for smooth edges and the coverage blend",
                       .steps = sample_steps(),
                       .changed = plan->size.samples != window_usual_samples(),
                       .is_idle = is_flat});
    g_snprintf(number, sizeof number, "%g", plan->exposure);
    add_row(rows, number,
            (PanelRow){.action = ACTION_STEP_EXPOSURE,
                       .label = "exposure",
                       .hint = "In stops, for HDR images and pbr materials",
                       .range = {-10, 10, .step = 0.1F},
                       .changed = plan->exposure != 0,
                       .is_idle = !(traits & TRAIT_HDR) && (is_flat || !(traits & TRAIT_PBR))});
}

void panel_rows_update(PanelRows *rows, const ViewPlan *plan, const Stage *stage) {
    const uint32_t traits = stage_traits(stage);
    rows->count = 0;
    add_view_rows(rows, plan, stage, traits);
    add_map_rows(rows, &plan->request, stage->variants[0].scene);
    for (const Setting *setting = SETTINGS; setting->key; setting++) {
        if (setting->steps && (!setting->is_physical || stage->variants[0].sky.light)) {
            add_setting(rows, setting, &plan->request, stage->content->scene, traits);
        }
    }
    add_light_rows(rows, &plan->request, stage);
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

static int32_t index_of(const PanelRow *row, const char *value, int32_t otherwise) {
    int32_t index = otherwise;
    if (value) {
        text_to_choice(value, row->steps, &index, &(Error){0});
    }
    return index;
}

// A number that was typed may be out of range, and is then passed over.
static void set_setting(const PanelRow *row, const char *value, const Stage *stage,
                        Request *request) {
    g_autofree char *own = own_value(row->setting, request, stage->content->scene);
    Material material = material_default();
    if (value && !setting_parse(row->setting, value, &material, &(Error){0})) {
        return;
    }
    request_remove_override(request, row->setting);
    if (value && !g_str_equal(value, own)) {
        request_override(request, row->setting, value, &(Error){0});
    }
}

bool panel_row_set(const PanelRow *row, const char *value, const Stage *stage, ViewPlan *plan) {
    Request *request = &plan->request;
    const int32_t is_on = value ? g_str_equal(value, "on") : UNSET;
    if (row->locked) {
        return false;
    }
    switch (row->action) {
    case ACTION_STEP_VIEW: request->view = (View)index_of(row, value, VIEW_COLOR); break;
    case ACTION_STEP_SHAPE:
        request->subject.shape = index_of(row, value, usual_shape(&request->subject));
        request->has_position = request->has_target = false;
        break;
    case ACTION_STEP_MSAA:
        plan->size.samples = value ? 1U << index_of(row, value, 0) : window_usual_samples();
        return false;
    case ACTION_STEP_EXPOSURE:
        plan->exposure = 0;
        plan_step_exposure(plan, value ? (float)g_ascii_strtod(value, NULL) : 0);
        return false;
    case ACTION_STEP_SKY: request->show_sky = is_on; break;
    case ACTION_STEP_SHADOWS: request->shadows = is_on; break;
    case ACTION_STEP_TONE_MAP: request->tone_map = index_of(row, value, UNSET); break;
    case ACTION_STEP_MAP:
        request->hidden_slots =
            (request->hidden_slots & ~(1U << row->slot)) | (uint32_t)(is_on == 0) << row->slot;
        break;
    default: set_setting(row, value, stage, request);
    }
    return true;
}

bool panel_row_step(const PanelRow *row, int32_t direction, const Stage *stage, ViewPlan *plan) {
    const int32_t next = step_among(row->steps, row->value, direction);
    g_autofree char *own =
        row->setting ? own_value(row->setting, &plan->request, stage->content->scene) : NULL;
    // Past the last step, a scene with values of its own gets them back.
    const bool to_own = own && !g_strv_contains(row->steps, own) && row->changed &&
                        next == step_among(row->steps, "", direction);
    return panel_row_set(row, to_own ? NULL : row->steps[next], stage, plan);
}

#include "stage/request.h"

#include "base/text.h"

#include <string.h>

const char *const VIEW_NAMES[] = {"color",     "r",        "g",       "b",         "a",
                                  "mip",       "uv",       "normals", "roughness", "metallic",
                                  "occlusion", "emissive", "density", "levels",    "tiled",
                                  "image",     "grid",     NULL};
_Static_assert(G_N_ELEMENTS(VIEW_NAMES) == VIEW_COUNT + 1, "each view has a name");

// A key of --compare alone.
static const Setting FORMAT_KEY = {.key = "format"};
// Compared while there is a trial. Its values say it all.
static const Setting TRIAL_KEY = {.key = ""};

Request request_default(void) {
    return (Request){.subject.shape = UNSET,
                     .variant_count = 1,
                     .show_sky = UNSET,
                     .shadows = UNSET,
                     .tone_map = UNSET,
                     .usage = UNSET};
}

static bool check_value(const Setting *setting, const char *value, Error *error) {
    Material material = material_default();
    return setting_parse(setting, value, &material, error);
}

bool request_override(Request *request, const Setting *setting, const char *value, Error *error) {
    if (!check_value(setting, value, error)) {
        return false;
    }
    // Kept in the table's order, so that `wrap_u` wins over `wrap` whichever was given first.
    Override *overrides = request->overrides;
    uint32_t at = 0;
    while (at < request->override_count && overrides[at].setting < setting) {
        at++;
    }
    if (at == request->override_count || overrides[at].setting != setting) {
        g_assert(request->override_count < REQUEST_MAX_OVERRIDES);
        memmove(overrides + at + 1, overrides + at,
                (request->override_count++ - at) * sizeof *overrides);
    }
    overrides[at] = (Override){.setting = setting, .value = text_intern(value)};
    return true;
}

void request_remove_override(Request *request, const Setting *setting) {
    g_autofree char *part = g_strconcat(setting->key, "_", NULL);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < request->override_count; i++) {
        const Setting *other = request->overrides[i].setting;
        if (other != setting && !(other->in_sampling && g_str_has_prefix(other->key, part))) {
            request->overrides[kept++] = request->overrides[i];
        }
    }
    request->override_count = kept;
}

void request_forget(Request *request, const Setting *setting) {
    request_remove_override(request, setting);
    if (request->compared == setting) {
        request->compared = NULL;
        request->compared_values[0] = NULL;
        request->variant_count = 1;
    }
}

const char *request_find_override(const Request *request, const Setting *setting) {
    for (uint32_t i = 0; i < request->override_count; i++) {
        if (request->overrides[i].setting == setting) {
            return request->overrides[i].value;
        }
    }
    return NULL;
}

static bool add_compared(Request *request, const Setting *setting, uint32_t index,
                         const char *value, Error *error) {
    if (setting != &FORMAT_KEY) {
        request->compared_values[index] = text_intern(value);
        return check_value(setting, value, error);
    }
    const WritableFormat *format = writable_format_parse(value, error);
    request->compared_values[index] = format ? text_intern(format->option) : NULL;
    return format != NULL;
}

const WritableFormat *request_format(const Request *request, uint32_t variant) {
    Error unreachable; // the value was checked when it was given
    return request->compared == &FORMAT_KEY
               ? writable_format_parse(request->compared_values[variant], &unreachable)
               : NULL;
}

bool request_compare(Request *request, const char *text, Error *error) {
    g_auto(GStrv) sides = g_strsplit(text, "=", 2);
    g_auto(GStrv) values = g_strsplit(sides[0] && sides[1] ? sides[1] : "", ",", -1);
    const uint32_t count = g_strv_length(values);
    if (count < 2 || count > MAX_VARIANTS) {
        return FAIL(error,
                    "expected a key and 2 to %d values, as in filter=nearest,trilinear, not \"%s\"",
                    MAX_VARIANTS, text);
    }
    const Setting *setting = g_ascii_strcasecmp(g_strstrip(sides[0]), FORMAT_KEY.key) == 0
                                 ? &FORMAT_KEY
                                 : setting_find(sides[0], error);
    if (!setting) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!add_compared(request, setting, i, g_strstrip(values[i]), error)) {
            return FAIL_IN(error, "%s", setting->key);
        }
    }
    request->compared = setting;
    request->variant_count = count;
    return true;
}

void request_set_trial(Request *request, Trial trial) {
    request_forget(request, &TRIAL_KEY);
    request->trial = trial;
    if (trial.file) {
        request->compared = &TRIAL_KEY;
        request->compared_values[0] = text_intern("original");
        request->compared_values[1] = trial.label;
        request->compared_values[2] = NULL;
        request->variant_count = 2;
    }
}

// The values were checked when they were given.
static void apply_overrides(const Request *request, uint32_t variant, Material *material) {
    Error unreachable;
    for (uint32_t i = 0; i < request->override_count; i++) {
        const Override *override = &request->overrides[i];
        setting_parse(override->setting, override->value, material, &unreachable);
    }
    if (request->compared && request->compared->type) {
        setting_parse(request->compared, request->compared_values[variant], material, &unreachable);
    }
    for (SlotKind kind = 0; kind < SLOT_COUNT; kind++) {
        if (request->hidden_slots & 1U << kind) {
            material_set_image(material, kind, NULL, SLOT_RGBA);
        }
    }
}

// What the request makes of a material that is only the command line's. Its profile is the sky's.
static Material asked_for(const Request *request, uint32_t variant) {
    Material material = material_default();
    // A scene's own sky is read as an engine would, unless the option itself says otherwise.
    material.profile = request->environment_count ? PROFILE_APPLY : PROFILE_IGNORE;
    apply_overrides(request, variant, &material);
    return material;
}

static void adapt(const Request *request, const Material *asked, Material *material) {
    if (asked->slots[SLOT_COLOR].image) {
        material->profile = PROFILE_APPLY;
    }
    Wrap *wraps[] = {&material->sampling.wrap_u, &material->sampling.wrap_v};
    const bool is_users = material->is_picture || request->subject.as_materials;
    for (size_t axis = 0; is_users && axis < 2; axis++) {
        const float start = asked->uv_offset[axis], end = start + asked->tiling[axis];
        const bool leaves_image = fminf(start, end) < 0 || fmaxf(start, end) > 1;
        if (request->view == VIEW_TILED || leaves_image || asked->uv_scroll[axis] != 0) {
            *wraps[axis] = WRAP_REPEAT;
        }
    }
}

void request_adapt(const Request *request, uint32_t variant, Material *material) {
    const Material asked = asked_for(request, variant);
    adapt(request, &asked, material);
}

// What is wrong with a normal map shows in the light, and not in its colours.
static void light_tried_normals(const Request *request, uint32_t variant, Material *material) {
    const Trial *trial = &request->trial;
    if (trial->is_normal_map && !view_is_flat(request->view) && material->is_picture &&
        material->slots[SLOT_COLOR].image == trial->image) {
        material_set_image(material, SLOT_COLOR, NULL, SLOT_RGBA);
        material_set_image(material, SLOT_NORMALS, trial->image, SLOT_RGBA);
        material->color = (Color){200, 200, 200, UINT8_MAX};
    }
    if (trial->turns_green_up && variant == 1 &&
        material->slots[SLOT_NORMALS].image == trial->image) {
        material->normal_green = NORMAL_GREEN_UP;
    }
}

Scene *request_variant(const Request *request, const Scene *scene, uint32_t index) {
    Scene *variant = scene_variant(scene);
    const Material asked = asked_for(request, index);
    for (uint32_t i = 0; i < variant->materials->len; i++) {
        adapt(request, &asked, scene_material(variant, i));
        apply_overrides(request, index, scene_material(variant, i));
        material_wrap_for_detiling(scene_material(variant, i));
        light_tried_normals(request, index, scene_material(variant, i));
    }
    if (request->environment_count) {
        memcpy(variant->environment, request->environment, sizeof variant->environment);
        variant->environment_count = request->environment_count;
    }
    variant->environment_profile = asked.profile;
    variant->show_sky = request->show_sky != UNSET ? request->show_sky : scene->show_sky;
    variant->shadows = request->shadows != UNSET ? request->shadows != 0 : scene->shadows;
    variant->tone_map = request->tone_map != UNSET ? request->tone_map : scene->tone_map;
    return variant;
}

const char *setting_option_name(const Setting *setting) {
    g_autofree char *name = g_strdup(setting->key);
    return text_intern(g_strdelimit(name, "_", '-'));
}

#include "viewer/command_line.h"

#include "os/shell.h"
#include "platform/driver.h"

#include <string.h>

static void add_word(GString *line, const char *word) {
    g_autofree char *quoted = shell_word(word);
    g_string_append_printf(line, " %s", quoted);
}

static void G_GNUC_PRINTF(3, 4)
    add_option(GString *line, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *value = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_string_append_printf(line, " --%s", name);
    add_word(line, value);
}

static void add_vector(GString *line, const char *name, const float *vector) {
    add_option(line, name, "%.7g,%.7g,%.7g", vector[0], vector[1], vector[2]);
}

static void add_file(GString *line, const char *path) {
    g_autofree char *quoted = shell_path(path);
    g_string_append_printf(line, " %s", quoted);
}

static void add_files(GString *line, const Subject *subject, const TextureSet *set) {
    if (subject->only && set) {
        for (SlotKind kind = 0; kind < SLOT_COUNT; kind++) {
            if (texture_set_first_uses(set, kind)) {
                add_file(line, set->material.slots[kind].image);
            }
        }
    } else if (subject->only) {
        add_file(line, subject->only);
    }
    for (uint32_t i = 0; !subject->only && subject->files && i < subject->files->len; i++) {
        add_file(line, subject->files->pdata[i]);
    }
}

static void add_subject(GString *line, const Subject *subject) {
    if (subject->as_materials) {
        add_word(line, "--material");
    }
    if (subject->example) {
        add_option(line, "example", "%s", subject->example);
    }
    if (subject->on_demo) {
        add_word(line, "--demo");
    }
    if (subject->count) {
        add_option(line, "count", "%u", subject->count);
    }
    if (subject->shape != UNSET) {
        add_option(line, "shape", "%s", IMAGE_VIEW_SHAPE_NAMES[subject->shape]);
    }
    if (subject->mesh) {
        add_option(line, "mesh", "%s", subject->mesh);
    }
}

static void add_settings(GString *line, const Request *request) {
    for (uint32_t i = 0; i < request->override_count; i++) {
        const Override *override = &request->overrides[i];
        add_option(line, setting_option_name(override->setting), "%s", override->value);
    }
    for (SlotKind kind = 0; kind < SLOT_COUNT; kind++) {
        if (request->hidden_slots & 1U << kind) {
            add_option(line, setting_option_name(setting_of_slot(kind)), "none");
        }
    }
    if (request->compared) {
        const char *values[MAX_VARIANTS + 1] = {0};
        memcpy(values, request->compared_values, sizeof request->compared_values);
        g_autofree char *list = g_strjoinv(",", (char **)values);
        add_option(line, "compare", "%s=%s", request->compared->key, list);
    }
    for (uint32_t i = 0; i < request->environment_count; i++) {
        add_option(line, "environment", "%s", request->environment[i]);
    }
    if (request->show_sky != UNSET) {
        add_option(line, "show-sky", "%s", request->show_sky ? "on" : "off");
    }
    if (request->shadows != UNSET) {
        add_option(line, "shadows", "%s", request->shadows ? "on" : "off");
    }
    if (request->tone_map != UNSET) {
        add_option(line, "tone-map", "%s", TONE_MAP_NAMES[request->tone_map]);
    }
    if (request->usage != UNSET) {
        add_option(line, "usage", "%s", USAGE_NAMES[request->usage]);
    }
    if (request->layer) {
        add_option(line, "layer", "%u", request->layer);
    }
    if (request->face) {
        add_option(line, "face", "%u", request->face);
    }
    if (request->inspected && view_is_flat(request->view)) {
        add_option(line, "inspect", "%s", request->inspected);
    }
    if (request->view != VIEW_COLOR) {
        add_option(line, "view", "%s", VIEW_NAMES[request->view]);
    }
}

static void add_inspection(GString *line, const Inspection *inspection) {
    if (inspection->surface.level) {
        add_option(line, "level", "%u", inspection->surface.level);
    }
    if (inspection->unfold) {
        add_option(line, "unfold", "%s", UNFOLD_NAMES[inspection->unfold]);
    }
    if (inspection->channel) {
        add_option(line, "channel", "%s", SHOWN_CHANNEL_NAMES[inspection->channel]);
    }
    if (inspection->backdrop) {
        add_option(line, "backdrop", "%s", BACKDROP_NAMES[inspection->backdrop]);
    }
}

char *command_line_for(const ViewPlan *plan, const Shot *shot, const TextureSet *set) {
    GString *line = g_string_new("mipwalk");
    add_files(line, &plan->request.subject, set);
    add_subject(line, &plan->request.subject);
    add_settings(line, &plan->request);
    if (plan->request.view == VIEW_IMAGE) {
        add_inspection(line, &shot->inspection);
    }
    if (plan->size.samples > 1 || (plan->size.samples == 1 && window_usual_samples() > 1)) {
        add_option(line, "msaa", "%u", plan->size.samples);
    }
    if (shot->frame.exposure != 0) {
        add_option(line, "exposure", "%g", shot->frame.exposure);
    }
    if (driver_choice()->software) {
        add_word(line, "--software");
    }
    if (plan->shader_dir) {
        add_option(line, "shader-dir", "%s", plan->shader_dir);
    }
    if (plan->size.width != DEFAULT_WIDTH || plan->size.height != DEFAULT_HEIGHT) {
        add_option(line, "resolution", "%ux%u", plan->size.width, plan->size.height);
    }
    if (!view_is_flat(plan->request.view)) {
        add_vector(line, "camera-position", shot->frame.camera.position);
        add_vector(line, "camera-target", shot->frame.camera.target);
        if (plan->has_light) {
            add_vector(line, "light-direction", shot->frame.light.direction);
        }
        if (plan->has_intensity) {
            add_option(line, "light-intensity", "%.7g", plan->intensity);
        }
        if (plan->has_sky_rotation) {
            add_option(line, "sky-rotation", "%.7g", shot->frame.sky_rotation);
        }
    }
    if (shot->frame.time != 0) {
        add_option(line, "time", "%.10g", shot->frame.time);
    }
    return g_string_free(line, FALSE);
}

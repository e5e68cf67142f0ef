#include "jobs/doctor/doctor.h"

#include "gpu/shader_source.h"
#include "jobs/doctor/probe_formats.h"
#include "jobs/doctor/probes.h"
#include "platform/driver.h"
#include "platform/headless.h"
#include "platform/window.h"
#include "render/blocks.h"

#include <string.h>

typedef struct Doctor {
    const DoctorListener *listener;
    const char *shader_dir;
    Programs *programs;
    bool healthy;
} Doctor;

static void tell(Doctor *doctor, const char *name, bool passed, const char *detail) {
    // Whoever reads this has taken that advice.
    const char *advice = strstr(detail, "; " GPU_ADVICE);
    g_autofree char *text = g_strndup(detail, advice ? (size_t)(advice - detail) : strlen(detail));
    doctor->listener->check(doctor->listener->context, name, passed, text);
    doctor->healthy &= passed;
}

// The macros that the program's text tests, so that a new feature is tried with no list to keep.
static bool find_features(const Doctor *doctor, ProgramSource source, GPtrArray *features,
                          Error *error) {
    g_autoptr(GRegex) test = g_regex_new("(?:#ifn?def |defined\\()([A-Z_]+)", G_REGEX_RAW, 0, NULL);
    const char *const names[] = {source.vertex, source.fragment, source.compute};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_auto(ShaderText) shader = {0};
        if (!names[i]) {
            continue;
        }
        if (!shader_text_read(&shader, doctor->shader_dir, names[i], NULL, NULL, error)) {
            return false;
        }
        const char *text = shader.text->str;
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(test, text, G_REGEX_MATCH_DEFAULT, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            g_autofree char *feature = g_match_info_fetch(match, 1);
            if (!g_ptr_array_find_with_equal_func(features, feature, g_str_equal, NULL)) {
                g_ptr_array_add(features, g_steal_pointer(&feature));
            }
        }
    }
    return true;
}

// With only the feature `chosen`, or with all the others. NULL is none of them.
static bool compile_variant(const Doctor *doctor, ProgramSource source, const GPtrArray *features,
                            const char *chosen, bool others, Error *error) {
    g_autoptr(GString) defines = g_string_new(NULL);
    for (uint32_t i = 0; i < features->len; i++) {
        if ((features->pdata[i] == chosen) != others) {
            g_string_append_printf(defines, "#define %s 1\n", (const char *)features->pdata[i]);
        }
    }
    source.defines = defines->str;
    if (programs_get(doctor->programs, source, error)) {
        return true;
    }
    if (!chosen) {
        return FAIL_IN(error, "with %s feature", others ? "every" : "no");
    }
    return FAIL_IN(error, "with %s%s", others ? "all but " : "", chosen);
}

static void check_program(Doctor *doctor, ProgramSource source) {
    g_autoptr(GPtrArray) features = g_ptr_array_new_with_free_func(g_free);
    Error error;
    bool passed = find_features(doctor, source, features, &error);
    for (uint32_t i = 0; passed && i <= features->len; i++) {
        const char *chosen = i > 0 ? features->pdata[i - 1] : NULL;
        passed = compile_variant(doctor, source, features, chosen, false, &error) &&
                 compile_variant(doctor, source, features, chosen, true, &error);
    }
    if (passed && features->len > 1) {
        error_set(&error, "%u features: alone, together, and all but each", features->len);
    } else if (passed) {
        error.text[0] = '\0';
    }
    tell(doctor, source.compute ? source.compute : source.fragment, passed, error.text);
}

static void check_shaders(Doctor *doctor) {
    static const ProgramSource sources[] = {
        {.vertex = "surface.vert", .fragment = "surface.frag"},
        {.vertex = "backdrop.vert", .fragment = "backdrop.frag"},
        {.vertex = "flat.vert", .fragment = "flat.frag"},
        {.vertex = "flat.vert", .fragment = "patch.frag"},
        {.vertex = "flat.vert", .fragment = "present.frag"},
        {.vertex = "flat.vert", .fragment = "sky_filter.frag"},
        {.vertex = "flat.vert", .fragment = "brdf_table.frag"},
        {.vertex = "gui.vert", .fragment = "gui.frag"},
        {.vertex = "gui.vert", .fragment = "gui.frag", .defines = "#define TEXTURED\n"},
        {.vertex = "overlay.vert", .fragment = "overlay.frag"},
        {.compute = "cull.comp"},
        {.compute = "depth_pyramid.comp"},
        {.compute = "sort_keys.comp"},
        {.compute = "sort.comp"},
        {.compute = "sort_instances.comp"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
        check_program(doctor, sources[i]);
    }
    Error error;
    const bool passed = blocks_check(doctor->programs, &error);
    tell(doctor, "block layouts", passed, passed ? "" : error.text);
}

static void run_probes(Doctor *doctor) {
    Error error;
    for (const Probe *probe = PROBES; probe->name; probe++) {
        g_auto(Rig) rig = rig_create(doctor->programs, &error);
        const bool passed = probe->run(&rig);
        tell(doctor, probe->name, passed, passed ? "" : error.text);
    }
    // ASTC never reaches the driver.
    for (PixelFormat format = 0; format < FORMAT_ASTC; format++) {
        if (format == FORMAT_RGBA8 || format_is_compressed(format)) {
            g_autofree char *name = g_strconcat("format ", format_info(format)->name, NULL);
            const bool passed = probe_format(doctor->programs, format, &error);
            tell(doctor, name, passed, passed ? "" : error.text);
        }
    }
}

// A window reaches its driver another way, and may get another.
static void check_window(Doctor *doctor) {
    if (!window_has_display()) {
        return;
    }
    Error error;
    Window *window =
        window_create(&(WindowDesc){.width = 64, .height = 64, .hidden = true}, &error);
    tell(doctor, "window", window != NULL, window ? gpu_info()->names.description : error.text);
    window_destroy(window);
}

bool doctor_run(const char *shader_dir, const DoctorListener *listener) {
    driver_choice()->strict = true;
    g_autoptr(GArray) devices = headless_devices();
    for (uint32_t i = 0; i < devices->len; i++) {
        listener->gpu(listener->context, i + 1, &g_array_index(devices, Device, i).names);
    }
    Doctor doctor = {.listener = listener, .shader_dir = shader_dir, .healthy = true};
    Error error;
    Headless *headless = headless_create(&error);
    if (headless) {
        listener->driver(listener->context, gpu_info());
    }
    tell(&doctor, "OpenGL 4.5", headless != NULL, headless ? "" : error.text);
    if (headless) {
        doctor.programs = programs_create(shader_dir);
        check_shaders(&doctor);
        run_probes(&doctor);
        programs_destroy(doctor.programs);
        headless_destroy(headless);
    }
    check_window(&doctor);
    return doctor.healthy;
}

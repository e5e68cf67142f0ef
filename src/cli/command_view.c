#include "base/text.h"
#include "cli/report.h"
#include "cli/view_checks.h"
#include "gpu/shader_folder.h"
#include "jobs/contact_sheet.h"
#include "jobs/snapshot.h"
#include "jobs/terrain_layers.h"
#include "os/file.h"
#include "os/process.h"
#include "platform/window.h"
#include "scene/load.h"
#include "stage/examples.h"
#include "stage/remarks.h"
#include "viewer/run.h"

#include <stdio.h>

static void add_numbers(cJSON *object, const char *key, const float *values, size_t count) {
    cJSON *array = cJSON_AddArrayToObject(object, key);
    for (size_t i = 0; i < count; i++) {
        cJSON_AddItemToArray(array, cJSON_CreateNumber(round(values[i] * 1e6) / 1e6 + 0.0));
    }
}

static void print_stats(const ViewResult *result) {
    cJSON *json = cJSON_CreateObject();
    json_add_text(json, "renderer", result->renderer);
    cJSON_AddNumberToObject(json, "frames", (double)result->frames);
    json_add_rounded(json, "frame_ms", result->frame_ms, 3);
    json_add_rounded(json, "gpu_ms", result->gpu_ms, 3);
    json_add_rounded(json, "cpu_ms", result->cpu_ms, 3);
    cJSON_AddNumberToObject(json, "draw_calls", result->draw_calls);
    cJSON_AddNumberToObject(json, "objects", result->objects);
    cJSON *camera = cJSON_AddObjectToObject(json, "camera");
    add_numbers(camera, "position", result->camera.position, 3);
    add_numbers(camera, "target", result->camera.target, 3);
    report_json(json);
}

static void add_lookup(cJSON *json, const Lookup *lookup) {
    add_numbers(json, "texel", (float[]){(float)lookup->texel[0], (float)lookup->texel[1]}, 2);
    json_add_rounded(json, "lod", lookup->lod, 3);
    add_numbers(json, "levels", (float[]){(float)lookup->levels[0], (float)lookup->levels[1]}, 2);
    add_numbers(json, "weights", lookup->weights, 2);
    json_add_rounded(json, "anisotropy_estimate", lookup->anisotropy, 3);
}

// JSON has no numbers for NaN and infinity, so those are texts.
static void add_value(cJSON *json, const PixelReport *pixel, SlotKind kind) {
    if (!pixel->has_value[kind]) {
        cJSON_AddNullToObject(json, "value");
        return;
    }
    cJSON *array = cJSON_AddArrayToObject(json, "value");
    for (size_t c = 0; c < 4; c++) {
        const float value = pixel->values[kind].channels[c];
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        cJSON_AddItemToArray(
            array, isfinite(value)
                       ? cJSON_CreateRaw(g_ascii_formatd(digits, sizeof digits, "%.9g", value))
                       : cJSON_CreateString(value_text(value, false).text));
    }
}

static void add_spot(cJSON *json, const PixelReport *pixel) {
    const TexelSpot *spot = &pixel->spot;
    json_add_text(json, "texture", pixel->images[SLOT_COLOR]);
    if (pixel->images[SLOT_COLOR]) {
        add_numbers(json, "uv", (float[]){(float)spot->uv[0], (float)spot->uv[1]}, 2);
        add_numbers(json, "texel", (float[]){(float)spot->texel[0], (float)spot->texel[1]}, 2);
        cJSON_AddNumberToObject(json, "level", spot->surface.level);
        cJSON_AddNumberToObject(json, "face", spot->surface.face);
        cJSON_AddNumberToObject(json, "layer", spot->surface.layer);
        add_value(json, pixel, SLOT_COLOR);
    }
}

static void add_slots(cJSON *json, const PixelReport *pixel) {
    cJSON *slots = cJSON_AddObjectToObject(json, "slots");
    for (SlotKind kind = 0; kind < SLOT_COUNT; kind++) {
        const Lookup *lookup = &pixel->explanation.slots[kind];
        if (lookup->is_made) {
            cJSON *slot = cJSON_AddObjectToObject(slots, slot_info(kind)->key);
            json_add_text(slot, "texture", pixel->images[kind]);
            json_add_text(slot, "channel", SLOT_CHANNEL_NAMES[lookup->channel]);
            add_numbers(slot, "uv", lookup->uv, 2);
            add_lookup(slot, lookup);
            add_value(slot, pixel, kind);
        }
    }
}

static void add_surface(cJSON *json, const PixelReport *pixel) {
    const Explanation *found = &pixel->explanation;
    const Lookup *color = &found->slots[SLOT_COLOR];
    json_add_text(json, "material", pixel->material);
    add_numbers(json, "uv", found->uv, 2);
    json_add_text(json, "texture", color->is_made ? pixel->images[SLOT_COLOR] : NULL);
    if (color->is_made) {
        add_lookup(json, color);
        add_value(json, pixel, SLOT_COLOR);
    }
    if (found->is_pbr) {
        json_add_rounded(json, "metallic", found->metallic, 3);
        json_add_rounded(json, "roughness", found->roughness, 3);
        json_add_rounded(json, "occlusion", found->occlusion, 3);
    }
    add_slots(json, pixel);
}

static void print_explanation(const ViewPlan *plan, const PixelReport *pixel) {
    const Explanation *found = &pixel->explanation;
    cJSON *json = cJSON_CreateObject();
    add_numbers(json, "pixel", (float[]){(float)plan->explained[0], (float)plan->explained[1]}, 2);
    if (pixel->variant) {
        json_add_text(json, "variant", pixel->variant);
    }
    if (pixel->is_flat) {
        add_spot(json, pixel);
    } else if (found->hit) {
        cJSON_AddNumberToObject(json, "object", found->object);
        add_surface(json, pixel);
    } else {
        cJSON_AddNullToObject(json, "object");
    }
    report_json(json);
}

static ExitStatus list_examples(void) {
    g_autoptr(GPtrArray) names = example_names();
    for (uint32_t i = 0; i < names->len; i++) {
        Error error;
        const char *path = example_path(names->pdata[i], &error);
        g_autoptr(Scene) scene = path ? scene_load(path, &TERMINAL, &error) : NULL;
        if (!scene) {
            return report_error(&error);
        }
        printf("%-14s %s\n", (const char *)names->pdata[i], scene->caption ? scene->caption : "");
    }
    return STATUS_OK;
}

static ExitStatus show(ViewPlan plan, const char *const *paths, size_t count, ViewResult *result) {
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    for (size_t i = 0; i < count; i++) {
        g_ptr_array_add(files, (char *)text_intern(paths[i]));
    }
    plan.request.subject.files = files;
    plan.listener = &TERMINAL;
    plan.complain = report_complaint;
    Error error;
    const bool shown = !plan_is_headless(&plan)         ? view_in_window(&plan, result, &error)
                       : plan.request.view == VIEW_GRID ? contact_sheet_write(&plan, result, &error)
                                                        : view_headless(&plan, result, &error);
    if (!shown) {
        return report_error(&error);
    }
    if (plan.explains) {
        print_explanation(&plan, &result->pixel);
    }
    if (plan.stats) {
        print_stats(result);
    }
    return result->had_bad_files ? STATUS_ERROR : STATUS_OK;
}

static bool create_terrain(const ViewSettings *settings, Arguments layers, Error *error) {
    Material asked = material_default();
    const Setting *detile = setting_find("detile", error);
    const char *value = request_find_override(&settings->plan.request, detile);
    NewTerrain terrain = {
        .path = settings->new_terrain,
        .heightmap = settings->heightmap,
        .auto_paints = settings->auto_paint,
        .detile = value && setting_parse(detile, value, &asked, error) ? asked.detile : UNSET,
        .listener = &TERMINAL};
    return view_check_new_terrain(&settings->plan, error) &&
           terrain_check_name(terrain.path, error) &&
           new_terrain_find_layers(&terrain, (const char *const *)layers.files, layers.file_count,
                                   error) &&
           terrain_create(&terrain, error);
}

// A command that fails takes its files away again, since they would block the corrected one.
static ExitStatus show_new_terrain(const ViewSettings *settings, Arguments layers) {
    const ViewPlan *plan = &settings->plan;
    const char *path = settings->new_terrain;
    Error error;
    if (!create_terrain(settings, layers, &error)) {
        return report_error(&error);
    }
    if (!plan_is_headless(plan) && !window_has_display()) {
        warn_of_idle_terrain_options(&plan->request, &TERMINAL);
        return STATUS_OK; // the map is made, and there is nowhere to show it
    }
    g_autoptr(Scene) made = scene_load(path, NULL, &error);
    ViewResult result = {0};
    const ExitStatus status = show(*plan, &path, 1, &result);
    const bool may_be_painted = !plan_is_headless(plan) && result.frames > 0;
    if (status != STATUS_OK && !may_be_painted) {
        file_remove(path);
        for (uint32_t i = 0; made && i < made->terrain.splat_count; i++) {
            file_remove(made->terrain.splats[i]);
        }
    }
    return status;
}

static ExitStatus export_shaders(const ViewSettings *settings, Arguments arguments) {
    const char *folder = settings->exported_shaders;
    const ViewPlan *plan = &settings->plan;
    if (arguments.file_count > 0 || plan_is_headless(plan) || plan->shader_dir ||
        settings->new_terrain || settings->record) {
        return report_failure("--export-shaders only writes the shaders; give it alone, and then "
                              "--shader-dir %s to draw with them",
                              folder);
    }
    Error error;
    return shader_folder_export(folder, &TERMINAL, &error) ? STATUS_OK : report_error(&error);
}

extern const Command command_view;

static ExitStatus run(int argc, char **argv) {
    ViewSettings settings;
    const Arguments arguments = view_options_parse(&command_view, argc, argv, &settings);
    const ViewPlan *plan = &settings.plan;
    Error error;
    if (g_strcmp0(plan->request.subject.example, "list") == 0) {
        return list_examples();
    }
    if (settings.exported_shaders) {
        return export_shaders(&settings, arguments);
    }
    if (!plan_is_headless(plan) && !settings.record) {
        process_leave_own_console();
    }
    if (!view_check(&settings, arguments, &error)) {
        return report_error(&error);
    }
    return settings.new_terrain ? show_new_terrain(&settings, arguments)
                                : show(*plan, (const char *const *)arguments.files,
                                       arguments.file_count, &(ViewResult){0});
}

const Command command_view = {
    .usage = "[FILE...] [options]",
    .summary = "Shows what a GPU does with your textures.",
    .details = "Common jobs:\n"
               "  See the demo        mipwalk\n"
               "  Look at a material  mipwalk --material rock/\n"
               "  Browse a project    mipwalk textures/ --view grid\n"
               "  Find a fault        mipwalk check textures/\n"
               "  Ship a folder       mipwalk convert textures/ --to out/ --preset desktop\n"
               "  Paint a terrain     mipwalk --new-terrain map.json grass.png rock/\n"
               "  Edit a shader       mipwalk --export-shaders mine/\n"
               "                      mipwalk brick.png --shader-dir mine/\n"
               "  Learn OpenGL        mipwalk --example filters\n"
               "\n"
               "Give images or folders of them to see them on moving cubes, or one scene\n"
               "(.json), or one model (.glb, .gltf, .obj, .fbx). In the window, H lists the keys.",
    .run = run,
};

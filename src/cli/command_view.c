#include "base/text.h"
#include "cli/report.h"
#include "cli/view_options.h"
#include "jobs/snapshot.h"
#include "os/file.h"
#include "platform/window.h"
#include "scene/load.h"
#include "stage/examples.h"
#include "terrain/create.h"
#include "viewer/run.h"

#include <string.h>

static void add_numbers(cJSON *object, const char *key, const float *values, size_t count) {
    cJSON *array = cJSON_AddArrayToObject(object, key);
    for (size_t i = 0; i < count; i++) {
        cJSON_AddItemToArray(array, cJSON_CreateNumber(round(values[i] * 1e6) / 1e6 + 0.0));
    }
}

static void add_text(cJSON *object, const char *key, const char *text) {
    cJSON_AddItemToObject(object, key, text ? cJSON_CreateString(text) : cJSON_CreateNull());
}

static void print_stats(const ViewResult *result) {
    cJSON *json = cJSON_CreateObject();
    add_text(json, "renderer", result->renderer);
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

static void print_explanation(const ViewPlan *plan, const PixelReport *pixel) {
    const Explanation *found = &pixel->explanation;
    cJSON *json = cJSON_CreateObject();
    add_numbers(json, "pixel", (float[]){(float)plan->explained[0], (float)plan->explained[1]}, 2);
    if (pixel->variant) {
        add_text(json, "variant", pixel->variant);
    }
    cJSON_AddItemToObject(json, "object",
                          found->hit ? cJSON_CreateNumber(found->object) : cJSON_CreateNull());
    if (found->hit) {
        add_text(json, "material", pixel->material);
        add_numbers(json, "uv", found->uv, 2);
        add_text(json, "texture", found->textured ? pixel->texture : NULL);
    }
    if (found->hit && found->textured) {
        add_numbers(json, "texel", (float[]){(float)found->texel[0], (float)found->texel[1]}, 2);
        json_add_rounded(json, "lod", found->lod, 3);
        add_numbers(json, "levels", (float[]){(float)found->levels[0], (float)found->levels[1]}, 2);
        add_numbers(json, "weights", found->weights, 2);
        json_add_rounded(json, "anisotropy_estimate", found->anisotropy, 3);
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

static bool is_same_file(const char *a, const char *b) {
    return a && file_stamp(a) != 0 && file_stamp(a) == file_stamp(b);
}

static bool check_output(const ViewPlan *plan, Arguments arguments, Error *error) {
    if (!file_has_extension(plan->output, ".png")) {
        return FAIL(error, "%s: --output writes PNG; end the name in .png", plan->output);
    }
    const Request *request = &plan->request;
    bool is_input = is_same_file(request->environment[0], plan->output);
    for (size_t i = 0; i < arguments.file_count; i++) {
        is_input |= is_same_file(arguments.files[i], plan->output);
    }
    for (size_t i = 0; i < request->override_count; i++) {
        is_input |= is_same_file(request->overrides[i].value, plan->output);
    }
    for (size_t i = 0; i < request->variant_count; i++) {
        is_input |= is_same_file(request->compared_values[i], plan->output);
    }
    return !is_input ||
           FAIL(error, "%s: --output would replace an input; choose another name", plan->output);
}

// What no single option can tell.
static bool check_plan(const ViewPlan *plan, Arguments arguments, Error *error) {
    const Request *request = &plan->request;
    if (request->environment_count > 1 && request->environment_count != CUBE_FACES) {
        return FAIL(error, "--environment: give it once, or six times for +X -X +Y -Y +Z -Z");
    }
    if (request->subject.example && arguments.file_count > 0) {
        return FAIL(error, "%s: an example is shown alone; --texture FILE puts an image on it",
                    arguments.files[0]);
    }
    if (request->subject.mesh && request->subject.shape != UNSET) {
        return FAIL(error, "--shape and --mesh both say what to draw; give one of them");
    }
    if (plan->has_light && glm_vec3_norm2((float *)plan->light) < FLT_MIN) {
        return FAIL(error, "--light-direction: it has no length, so it points nowhere");
    }
    if (plan->shader_dir && !g_file_test(plan->shader_dir, G_FILE_TEST_IS_DIR)) {
        return FAIL(error, "%s: --shader-dir needs a folder", plan->shader_dir);
    }
    if (plan->explains &&
        (plan->explained[0] >= plan->size.width || plan->explained[1] >= plan->size.height)) {
        return FAIL(error, "--explain: %u,%u is outside the frame of %ux%u", plan->explained[0],
                    plan->explained[1], plan->size.width, plan->size.height);
    }
    if (plan->explains && view_is_flat(request->view)) {
        return FAIL(error, "--explain needs a 3D view, not --view %s", VIEW_NAMES[request->view]);
    }
    return !plan->output || check_output(plan, arguments, error);
}

static void complain(const char *text) {
    report_failure("%s", text);
}

extern const Command command_view;

static ExitStatus run(int argc, char **argv) {
    ViewSettings settings;
    const Arguments arguments = view_options_parse(&command_view, argc, argv, &settings);
    ViewPlan *plan = &settings.plan;
    Error error;
    if (g_strcmp0(plan->request.subject.example, "list") == 0) {
        return list_examples();
    }
    if (!check_plan(plan, arguments, &error)) {
        return report_error(&error);
    }

    g_autoptr(GPtrArray) files = g_ptr_array_new();
    if (settings.new_terrain) {
        if (!terrain_create(settings.new_terrain, (const char *const *)arguments.files,
                            arguments.file_count, &error)) {
            return report_error(&error);
        }
        g_ptr_array_add(files, (char *)settings.new_terrain);
    }
    for (size_t i = 0; !settings.new_terrain && i < arguments.file_count; i++) {
        g_ptr_array_add(files, (char *)text_intern(arguments.files[i]));
    }
    plan->request.subject.files = files;
    plan->listener = &TERMINAL;
    plan->complain = complain;

    ViewResult result = {0};
    const bool headless = plan->output || plan->explains;
    if (settings.new_terrain && !headless && !window_has_display()) {
        return STATUS_OK; // the map is made, and there is nowhere to show it
    }
    if (!(headless ? view_headless(plan, &result, &error)
                   : view_in_window(plan, &result, &error))) {
        return report_error(&error);
    }
    if (plan->explains) {
        print_explanation(plan, &result.pixel);
    }
    if (plan->stats) {
        print_stats(&result);
    }
    return result.had_bad_files ? STATUS_ERROR : STATUS_OK;
}

const Command command_view = {
    .usage = "[FILE...] [options]",
    .summary = "Shows what a GPU does with your textures.",
    .details = "With no FILE it opens the demo. Give images or folders of them to see them on\n"
               "moving cubes, or one scene (.json), or one model (.glb, .gltf, .obj).\n"
               "In the window, H lists the keys. The options after --new-terrain set a material\n"
               "key in every material.",
    .run = run,
};

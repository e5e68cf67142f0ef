#include "cli/view_checks.h"

#include "gpu/shader_folder.h"
#include "os/atomic_file.h"
#include "os/data_dir.h"
#include "os/file.h"
#include "terrain/brush.h"

static void add_setting_value(GPtrArray *paths, const Setting *setting, const char *value) {
    if (setting && setting_is_path(setting) && !g_str_equal(value, "none")) {
        g_ptr_array_add(paths, (char *)value);
    }
}

// The files that the options name, whether or not they come to be used.
static void add_option_files(GPtrArray *paths, const ViewPlan *plan) {
    const Request *request = &plan->request;
    for (size_t i = 0; i < request->environment_count; i++) {
        g_ptr_array_add(paths, (char *)request->environment[i]);
    }
    for (size_t i = 0; i < request->override_count; i++) {
        add_setting_value(paths, request->overrides[i].setting, request->overrides[i].value);
    }
    for (size_t i = 0; i < request->variant_count; i++) {
        add_setting_value(paths, request->compared, request->compared_values[i]);
    }
    if (request->subject.mesh) {
        g_ptr_array_add(paths, (char *)request->subject.mesh);
    }
    if (plan->brush) {
        g_ptr_array_add(paths, (char *)plan->brush);
    }
}

// `inputs` holds the shaders so far. What a scene or a folder holds is known only after loading.
static bool check_output(const ViewPlan *plan, Arguments arguments, GPtrArray *inputs,
                         Error *error) {
    if (plan->output && !file_has_extension(plan->output, ".png")) {
        return FAIL(error,
                    "%s: --output writes PNG; end the name in .png, or give --record for a clip",
                    plan->output);
    }
    for (size_t i = 0; i < arguments.file_count; i++) {
        g_ptr_array_add(inputs, arguments.files[i]);
    }
    g_ptr_array_add(inputs, (char *)data_font_path());
    add_option_files(inputs, plan);
    bool spares = true;
    for (uint32_t i = 0; spares && i < plan_output_count(plan); i++) {
        g_autofree char *path = plan_output_path(plan, i);
        // A clip may take minutes to come to a file that it cannot write.
        const bool is_in_doubt = plan->clip.path && (i == 0 || file_exists(path));
        spares =
            output_spares(path, inputs, error) && (!is_in_doubt || atomic_file_check(path, error));
    }
    return spares;
}

// Before the driver takes the memory. A window of the usual size opens under any budget.
static bool check_frame_size(const ViewPlan *plan, Error *error) {
    Image frame = {.width = plan->size.width, .height = plan->size.height, .format = FORMAT_RGB8};
    const bool is_usual = frame.width <= DEFAULT_WIDTH && frame.height <= DEFAULT_HEIGHT;
    if (is_usual && plan_output_count(plan) == 0) {
        return true;
    }
    return image_check_limits(&frame, error) ||
           FAIL_IN(error, "--resolution %ux%u", frame.width, frame.height);
}

static bool settle_clip(const char *path, ViewPlan *plan, Error *error) {
    Clip *clip = &plan->clip;
    const Clip usual = clip_default();
    if (!path) {
        const bool is_shaped = clip->turntable || clip->seconds != usual.seconds ||
                               clip->fps != usual.fps || clip->quality != usual.quality;
        return !is_shaped || !plan_is_headless(plan) ||
               FAIL(error,
                    "--seconds, --fps, --turntable and --quality are for a clip; give "
                    "--record FILE in place of --%s",
                    plan->output ? "output" : "explain");
    }
    if (plan->output || plan->explains) {
        return FAIL(error, "--record writes a clip, and --%s is for one frame; give one of them",
                    plan->output ? "output" : "explain");
    }
    if (plan->frames) {
        return FAIL(error, "--record takes no --frames; --seconds and --fps say how many it has");
    }
    if (!clip_set_path(clip, path, &TERMINAL, error)) {
        return false;
    }
    if (clip->quality != usual.quality && !(clip->format && clip->format->has_quality)) {
        listener_warn(&TERMINAL, "%s: --quality changes only a WebP", path);
    }
    return true;
}

static bool check_flat_options(const ViewPlan *plan, Error *error) {
    const Inspection *inspection = &plan->inspection;
    const View view = plan->request.view;
    if (view == VIEW_GRID && (plan->explains || plan->clip.path || plan->frames)) {
        return FAIL(error, "--view grid shows thumbnails, so it takes no --explain, --record or "
                           "--frames");
    }
    const bool inspects = inspection->surface.level || inspection->unfold || inspection->channel ||
                          inspection->backdrop;
    return !inspects || view == VIEW_IMAGE || view == VIEW_GRID ||
           FAIL(error, "--level, --unfold, --channel and --backdrop are for --view image");
}

static bool check_terrain_options(const ViewSettings *settings, Error *error) {
    if (settings->heightmap && !settings->new_terrain) {
        return FAIL(error,
                    "--heightmap shapes a --new-terrain MAP.json; a terrain's scene has the key "
                    "\"heightmap\", and --height-map gives a material bumps");
    }
    if (settings->auto_paint && !settings->new_terrain) {
        return FAIL(error, "--auto-paint is for a --new-terrain MAP.json; in the window, Ctrl+P "
                           "auto-paints any terrain");
    }
    return !settings->auto_paint || settings->heightmap ||
           FAIL(error, "--auto-paint goes by slope and altitude, so it needs --heightmap FILE");
}

bool view_check(ViewSettings *settings, Arguments arguments, Error *error) {
    if (!check_terrain_options(settings, error) ||
        !settle_clip(settings->record, &settings->plan, error)) {
        return false;
    }
    const ViewPlan *plan = &settings->plan;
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
    const Subject *subject = &request->subject;
    if (subject->on_demo && (subject->example || subject->mesh || subject->shape != UNSET)) {
        return FAIL(error, "--demo has its own cubes, so it takes no --shape, --mesh or --example");
    }
    if (subject->as_materials && (subject->on_demo || subject->example)) {
        return FAIL(error, "--material shows texture sets, so it takes no --demo or --example");
    }
    if (plan->has_light && glm_vec3_norm2((float *)plan->light) < FLT_MIN) {
        return FAIL(error, "--light-direction: it has no length, so it points nowhere");
    }
    if (!check_frame_size(plan, error)) {
        return false;
    }
    g_autoptr(Trail) trail = trail_create();
    const Listener *listener =
        plan_is_headless(plan) ? &TERMINAL : NULL; // a window warns for itself
    if (plan->shader_dir && !shader_folder_check(plan->shader_dir, trail, listener, error)) {
        return false;
    }
    if (plan->explains &&
        (plan->explained[0] >= plan->size.width || plan->explained[1] >= plan->size.height)) {
        return FAIL(error, "--explain: %u,%u is outside the frame of %ux%u", plan->explained[0],
                    plan->explained[1], plan->size.width, plan->size.height);
    }
    if (!check_flat_options(plan, error)) {
        return false;
    }
    return plan_output_count(plan) == 0 || check_output(plan, arguments, trail->inputs, error);
}

bool view_check_new_terrain(const ViewPlan *plan, Error *error) {
    const Subject *subject = &plan->request.subject;
    if (subject->shape != UNSET || subject->mesh || subject->count || subject->on_demo ||
        subject->as_materials) {
        return FAIL(error,
                    "--new-terrain makes its own objects; --shape, --mesh and --count are for "
                    "images, as are --demo and --material");
    }
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    add_option_files(files, plan);
    for (uint32_t i = 0; i < files->len; i++) {
        if (!file_check_access(files->pdata[i], error)) {
            return false;
        }
    }
    g_auto(Image) tip = {0};
    return !plan->brush || brush_tip_load(plan->brush, &tip, error);
}

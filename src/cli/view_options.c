#include "cli/view_options.h"

#include "base/limits.h"
#include "base/text.h"

#define PLAN(member) offsetof(ViewSettings, plan.member)

static ViewPlan *plan_of(void *settings) {
    return &((ViewSettings *)settings)->plan;
}

static void *field_of(void *settings, const Option *option) {
    return (char *)settings + option->offset;
}

// NULL unless the text has exactly `count` parts. `example` shows the form in the error.
static char **split(const char *text, const char *separators, uint32_t count, const char *example,
                    Error *error) {
    g_auto(GStrv) parts = g_strsplit_set(text, separators, -1);
    if (g_strv_length(parts) != count) {
        error_set(error, "expected something like %s, not \"%s\"", example, text);
        return NULL;
    }
    for (uint32_t i = 0; i < count; i++) {
        g_strstrip(parts[i]);
    }
    return g_steal_pointer(&parts);
}

static bool set_resolution(void *settings, G_GNUC_UNUSED const Option *option, const char *value,
                           Error *error) {
    TargetDesc *size = &plan_of(settings)->size;
    g_auto(GStrv) parts = split(value, "xX", 2, "1280x720", error);
    return parts && text_to_count(parts[0], 1, LIMIT_FRAME_SIDE, &size->width, error) &&
           text_to_count(parts[1], 1, LIMIT_FRAME_SIDE, &size->height, error);
}

static bool set_explained(void *settings, G_GNUC_UNUSED const Option *option, const char *value,
                          Error *error) {
    ViewPlan *plan = plan_of(settings);
    plan->explains = true;
    g_auto(GStrv) parts = split(value, ",", 2, "640,360", error);
    return parts && text_to_count(parts[0], 0, LIMIT_FRAME_SIDE, &plan->explained[0], error) &&
           text_to_count(parts[1], 0, LIMIT_FRAME_SIDE, &plan->explained[1], error);
}

// `data` points to the offset of the bool that says that the vector was given.
static bool set_vector(void *settings, const Option *option, const char *value, Error *error) {
    g_auto(GStrv) parts = split(value, ",", 3, "0,1.5,4", error);
    float *vector = field_of(settings, option);
    for (size_t i = 0; i < 3; i++) {
        double number = 0;
        if (!parts || !text_to_number(parts[i], -1e9, 1e9, &number, error)) {
            return false;
        }
        vector[i] = (float)number;
    }
    *(bool *)((char *)settings + *(const size_t *)option->data) = true;
    return true;
}

static bool set_exposure(void *settings, G_GNUC_UNUSED const Option *option, const char *value,
                         Error *error) {
    double stops = 0;
    const bool ok = text_to_number(value, -MOST_EXPOSURE, MOST_EXPOSURE, &stops, error);
    plan_of(settings)->exposure = (float)stops;
    return ok;
}

// `data` points to the offset of the bool that says that the number was given.
static bool set_number(void *settings, const Option *option, const char *value, double least,
                       double most, Error *error) {
    double number = 0;
    const bool ok = text_to_number(value, least, most, &number, error);
    *(float *)field_of(settings, option) = (float)number;
    *(bool *)((char *)settings + *(const size_t *)option->data) = true;
    return ok;
}

static bool set_intensity(void *settings, const Option *option, const char *value, Error *error) {
    return set_number(settings, option, value, 0, MOST_INTENSITY, error);
}

static bool set_degrees(void *settings, const Option *option, const char *value, Error *error) {
    return set_number(settings, option, value, -MOST_DEGREES, MOST_DEGREES, error);
}

// For an int32_t that is UNSET until given.
static bool set_switch(void *settings, const Option *option, const char *value, Error *error) {
    bool on = false;
    const bool ok = text_to_switch(value, &on, error);
    *(int32_t *)field_of(settings, option) = on;
    return ok;
}

static bool set_name(void *settings, const Option *option, const char *value, Error *error) {
    return *value ? option_text(settings, option, text_intern(value), error)
                  : FAIL(error, "the name is empty");
}

static bool add_environment(void *settings, G_GNUC_UNUSED const Option *option, const char *value,
                            Error *error) {
    Request *request = &plan_of(settings)->request;
    if (request->environment_count == CUBE_FACES) {
        return FAIL(error, "give it once, or six times for the faces +X -X +Y -Y +Z -Z");
    }
    request->environment[request->environment_count++] = text_intern(value);
    return true;
}

static bool set_comparison(void *settings, G_GNUC_UNUSED const Option *option, const char *value,
                           Error *error) {
    Request *request = &plan_of(settings)->request;
    return request->compared ? FAIL(error, "only one key can be compared at a time")
                             : request_compare(request, value, error);
}

static bool set_override(void *settings, const Option *option, const char *value, Error *error) {
    return request_override(&plan_of(settings)->request, option->data, value, error);
}

static const Option OPTIONS[] = {
    OPTION_HEADING("Choose what to show"),
    {"material", NULL, "the files or folders are texture sets; show each on a lit ball",
     option_flag, PLAN(request.subject.as_materials), NULL},
    {"shape", "NAME", "cube, quad, plane, sphere, cylinder, torus or floor", option_choice,
     PLAN(request.subject.shape), IMAGE_VIEW_SHAPE_NAMES},
    {"mesh", "FILE", "put the images on a glTF, OBJ or FBX model", set_name,
     PLAN(request.subject.mesh), NULL},
    {"demo", NULL, "put the given images on the demo's cubes", option_flag,
     PLAN(request.subject.on_demo), NULL},
    {"count", "N", "objects in the demo, or that carry the given images", option_count,
     PLAN(request.subject.count), (const uint32_t[]){1, LIMIT_OBJECTS}},
    {"example", "NAME|list", "show one of the example scenes", set_name,
     PLAN(request.subject.example), NULL},

    OPTION_HEADING("Find a fault"),
    {"view", "NAME",
     "color, r, g, b, a, mip, uv, normals, roughness, metallic, occlusion, emissive, density, "
     "levels, tiled, image or grid",
     option_choice, PLAN(request.view), VIEW_NAMES},
    {"compare", "KEY=A,B[,C,D]", "show values of a material key, or format=bc1,bc7, side by side",
     .apply = set_comparison},
    {"explain", "X,Y", "print, as JSON, how that pixel is sampled; no window",
     .apply = set_explained},
    {"usage", "color|data|normal", "what the texture holds, whatever its file says", option_choice,
     PLAN(request.usage), USAGE_NAMES},
    {"inspect", "FILE", "of a model's or a scene's images, the one for the flat views (the first)",
     set_name, PLAN(request.inspected), NULL},
    {"layer", "N", "of an array texture, or the slice of a volume (0)", option_count,
     PLAN(request.layer), (const uint32_t[]){0, LIMIT_IMAGE_LAYERS - 1}},
    {"face", "N", "of a cube map: 0 to 5 for +X -X +Y -Y +Z -Z (0)", option_count,
     PLAN(request.face), (const uint32_t[]){0, CUBE_FACES - 1}},

    OPTION_HEADING("Read texels, with --view image"),
    {"level", "N", "the mip level to show (0)", option_count, PLAN(inspection.surface.level),
     (const uint32_t[]){0, IMAGE_MAX_LEVELS - 1}},
    {"unfold", "none|levels|faces|layers", "show all of them at once (none)", option_choice,
     PLAN(inspection.unfold), UNFOLD_NAMES},
    {"channel", "rgba|rgb|r|g|b|a", "what to show of each texel (rgba)", option_choice,
     PLAN(inspection.channel), SHOWN_CHANNEL_NAMES},
    {"backdrop", "checker|black|white", "what lies under its alpha (checker)", option_choice,
     PLAN(inspection.backdrop), BACKDROP_NAMES},

    OPTION_HEADING("Set the camera, sky and light"),
    {"camera-position", "X,Y,Z", "where the camera is", set_vector, PLAN(request.position),
     &(const size_t){PLAN(request.has_position)}},
    {"camera-target", "X,Y,Z", "what it looks at", set_vector, PLAN(request.target),
     &(const size_t){PLAN(request.has_target)}},
    {"environment", "FILE", "the sky; or six times, for +X -X +Y -Y +Z -Z",
     .apply = add_environment},
    {"show-sky", "on|off", "off shows the background; the sky still lights (on for a given sky)",
     set_switch, PLAN(request.show_sky), NULL},
    {"sky-rotation", "DEGREES", "about +Y (0)", set_degrees, PLAN(sky_rotation),
     &(const size_t){PLAN(has_sky_rotation)}},
    {"light-direction", "X,Y,Z", "towards the light", set_vector, PLAN(light),
     &(const size_t){PLAN(has_light)}},
    {"light-intensity", "N", "on pbr materials (0, or 3 once it has a direction)", set_intensity,
     PLAN(intensity), &(const size_t){PLAN(has_intensity)}},
    {"shadows", "on|off", "from that light, on lit and pbr materials (off; on in the demo)",
     set_switch, PLAN(request.shadows), NULL},
    {"exposure", "STOPS", "for HDR textures, skies and pbr materials (0)", .apply = set_exposure},
    {"tone-map", "neutral|aces|none", "for pbr materials and HDR skies (neutral; aces with no pbr)",
     option_choice, PLAN(request.tone_map), TONE_MAP_NAMES},

    OPTION_HEADING("Write a picture or a clip"),
    {"output", "FILE.png", "write the frame, with no window and no display", set_name, PLAN(output),
     NULL},
    {"resolution", "WxH", "of the frame or the window (1280x720)", .apply = set_resolution},
    {"time", "SECONDS", "scene time of the first frame (0)", option_number, PLAN(time),
     (const double[]){-1e9, 1e9}},
    {"record", "FILE", "write a clip with no window: .webp, .gif, or .png with ### for the number",
     set_name, offsetof(ViewSettings, record), NULL},
    {"seconds", "N", "of a clip (4)", option_number, PLAN(clip.seconds),
     (const double[]){0.01, CLIP_MOST_SECONDS}},
    {"fps", "N", "of a clip (30)", option_number, PLAN(clip.fps),
     (const double[]){0.1, CLIP_MOST_FPS}},
    {"turntable", NULL, "a clip circles the subject once, while time stands still", option_flag,
     PLAN(clip.turntable), NULL},
    {"quality", "N", "of a WebP clip, 1 to 100; 100 is lossless (90)", option_count,
     PLAN(clip.quality), (const uint32_t[]){1, CLIP_LOSSLESS}},

    OPTION_HEADING("Paint a terrain"),
    {"new-terrain", "MAP.json",
     "start a terrain whose layers are the given images, or sets' folders", set_name,
     offsetof(ViewSettings, new_terrain), NULL},
    {"heightmap", "FILE", "the shape of that terrain; white is 8 metres high", set_name,
     offsetof(ViewSettings, heightmap), NULL},
    {"auto-paint", NULL, "paint it by slope and altitude, as the layers' names suggest",
     option_flag, offsetof(ViewSettings, auto_paint), NULL},
    {"brush", "FILE", "an image to paint terrain with: its alpha, or else its brightness", set_name,
     PLAN(brush), NULL},

    OPTION_HEADING("Edit a shader"),
    {"export-shaders", "FOLDER", "write the built-in shaders there, replacing nothing", set_name,
     offsetof(ViewSettings, exported_shaders), NULL},
    {"shader-dir", "FOLDER", "use, and reload, the shaders found there", set_name, PLAN(shader_dir),
     NULL},

    OPTION_HEADING("Tune and time the drawing"),
    {"msaa", "N", "samples a pixel (1; 4 in a window on a GPU)", option_count, PLAN(size.samples),
     (const uint32_t[]){1, 32}},
    {"vsync", "on|off", "wait for the screen (on)", option_switch, PLAN(vsync), NULL},
    {"culling", "auto|gpu|cpu|off", "where hidden objects are found (auto)", option_choice,
     PLAN(request.culling), CULLING_NAMES},
    {"frames", "N", "draw N frames, 1/60 s of scene time apart, then exit", option_count,
     PLAN(frames), (const uint32_t[]){1, 100000000}},
    {"stats", NULL, "print frame times, draw calls and camera as JSON on exit", option_flag,
     PLAN(stats), NULL},
};

static const Option TOPIC_HEADINGS[] = {
    [TOPIC_MAPS] = OPTION_HEADING("Set every material's maps"),
    [TOPIC_SAMPLING] = OPTION_HEADING("Set its filter, wrap and mips"),
    [TOPIC_UVS] = OPTION_HEADING("Set how its images lie"),
    [TOPIC_COLOR] = OPTION_HEADING("Set its colour and blending"),
    [TOPIC_LIGHT] = OPTION_HEADING("Set how it takes the light"),
};
_Static_assert(G_N_ELEMENTS(TOPIC_HEADINGS) == TOPIC_COUNT, "each topic has a heading");

static void append_settings(GArray *options, SettingTopic topic) {
    g_array_append_vals(options, &TOPIC_HEADINGS[topic], 1);
    for (const Setting *setting = SETTINGS; setting->key; setting++) {
        if (setting->topic == topic) {
            const Option option = {setting_option_name(setting), setting->argument, setting->help,
                                   set_override, .data = setting};
            g_array_append_val(options, option);
        }
    }
}

Arguments view_options_parse(const Command *command, int argc, char **argv,
                             ViewSettings *settings) {
    *settings = (ViewSettings){.plan = {.request = request_default(),
                                        .size = {.width = DEFAULT_WIDTH, .height = DEFAULT_HEIGHT},
                                        .clip = clip_default(),
                                        .vsync = true}};
    g_autoptr(GArray) options = g_array_new(TRUE, TRUE, sizeof(Option));
    g_array_append_vals(options, OPTIONS, G_N_ELEMENTS(OPTIONS));
    for (SettingTopic topic = 0; topic < TOPIC_COUNT; topic++) {
        append_settings(options, topic);
    }
    return command_parse(command, &g_array_index(options, Option, 0), settings, argc, argv);
}

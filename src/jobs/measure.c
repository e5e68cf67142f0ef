#include "jobs/measure.h"

#include "gpu/context.h"
#include "image/srgb.h"
#include "jobs/measure_sheet.h"
#include "mip/texel.h"
#include "platform/headless.h"
#include "scene/image_view.h"
#include "stage/load.h"

enum {
    LEGS = 3,
    LEG_FRAMES = 4,
    FRAMES = LEGS * LEG_FRAMES,
    FRAME_VALUES = MEASURE_WIDTH * MEASURE_HEIGHT * 3,
    // The floor is scaled to the texel, so that any size of image passes through the same levels.
    TEXELS_A_UNIT = 256,
};

static const float FOV = 32; // degrees

// A gain in blur plus shimmer that is smaller than both of these isn't worth a dearer setting.
static const double SLIGHT_SHARE = 0.05;
static const double SLIGHT_STEPS = 0.25;

typedef struct Contender {
    const char *filter;
    uint32_t anisotropy;
    const char *roughness_mips;
} Contender;

// How a flight goes, and what it tries.
typedef struct Course {
    float eye_height, step; // in texels
    float pitch;            // in degrees below the horizon
    uint32_t supersampling; // of the reference, on each axis
    // Drawn so much darker, into floats, the reference clips no highlight before it is averaged.
    float headroom_stops;
    Contender reference;
    Contender contenders[MEASURE_MOST_SCORES]; // from the cheapest to the dearest
    uint32_t contender_count;
    uint32_t first_usual; // those before it save a GPU little or nothing
} Course;

// The frame spans from 4 to 36 degrees below the horizon.
static const Course IMAGE_COURSE = {.eye_height = 100,
                                    .step = 0.4F,
                                    .pitch = 20,
                                    .supersampling = 4,
                                    .reference = {.filter = "trilinear", .anisotropy = 16},
                                    .contenders = {{.filter = "nearest", .anisotropy = 1},
                                                   {.filter = "linear", .anisotropy = 1},
                                                   {.filter = "nearest-mipmap", .anisotropy = 1},
                                                   {.filter = "bilinear", .anisotropy = 1},
                                                   {.filter = "trilinear", .anisotropy = 1},
                                                   {.filter = "trilinear", .anisotropy = 2},
                                                   {.filter = "trilinear", .anisotropy = 4},
                                                   {.filter = "trilinear", .anisotropy = 8},
                                                   {.filter = "trilinear", .anisotropy = 16}},
                                    .contender_count = 9,
                                    .first_usual = 4};

// Any mip of a normal map has lost bumps, so this reference reads none. The flight is steeper, so
// that its samples still lie at most a texel apart.
static const Course MATERIAL_COURSE = {
    .eye_height = 350,
    .step = 1,
    .pitch = 40,
    .supersampling = 8,
    .headroom_stops = 14,
    .reference = {.filter = "linear", .anisotropy = 1, .roughness_mips = "plain"},
    .contenders = {{.filter = "trilinear", .anisotropy = 1, .roughness_mips = "plain"},
                   {.filter = "trilinear", .anisotropy = 1, .roughness_mips = "normal-aware"},
                   {.filter = "trilinear", .anisotropy = 16, .roughness_mips = "plain"},
                   {.filter = "trilinear", .anisotropy = 16, .roughness_mips = "normal-aware"}},
    .contender_count = 4};

typedef struct Flight {
    const MeasurePlan *plan;
    const Course *course;
    Programs *programs;
    Request request;
    Stage *stage;
    float texture_size[2];
    float *references; // FRAMES of FRAME_VALUES, in unrounded sRGB steps
    float *errors;     // of the last frame
    uint32_t frames_drawn;
} Flight;

static bool set_key(Flight *flight, const char *key, const char *value, Error *error) {
    const Setting *setting = setting_find(key, error);
    return setting && request_override(&flight->request, setting, value, error);
}

// Keeps the texture from one setting to the next.
static bool use_setting(Flight *flight, Contender contender, Error *error) {
    g_autofree char *anisotropy = g_strdup_printf("%u", contender.anisotropy);
    if (!set_key(flight, "filter", contender.filter, error) ||
        !set_key(flight, "anisotropy", anisotropy, error) ||
        (contender.roughness_mips &&
         !set_key(flight, "roughness_mips", contender.roughness_mips, error))) {
        return false;
    }
    g_autoptr(Load) load = load_start(&flight->request, flight->stage, NULL);
    Stage *stage = load_finish(load, flight->programs, error);
    stage_destroy(flight->stage);
    flight->stage = stage;
    return stage != NULL;
}

// Each leg looks another way across another part of the image, and creeps forwards and sideways.
static Camera camera_at(const Flight *flight, uint32_t frame) {
    static const struct {
        float u, v, heading;
    } legs[LEGS] = {{0.5F, 0.6F, 12}, {0.3F, 0.35F, 130}, {0.7F, 0.45F, 270}};
    const uint32_t leg = frame / LEG_FRAMES;
    const float heading = glm_rad(legs[leg].heading);
    const float ahead[2] = {sinf(heading), -cosf(heading)};
    const float moved = flight->course->step * (float)(frame % LEG_FRAMES);
    // The first tile starts half a unit from the origin.
    const float x = legs[leg].u * flight->texture_size[0] + moved * (ahead[0] - ahead[1]);
    const float z = legs[leg].v * flight->texture_size[1] + moved * (ahead[1] + ahead[0]);
    Camera camera = {.target = {x / TEXELS_A_UNIT - 0.5F, 0, z / TEXELS_A_UNIT - 0.5F}, .fov = FOV};
    const float height = flight->course->eye_height / TEXELS_A_UNIT;
    const float back = height / tanf(glm_rad(flight->course->pitch));
    glm_vec3_add(camera.target, (vec3){-back * ahead[0], height, -back * ahead[1]},
                 camera.position);
    return camera;
}

static bool draw(Flight *flight, uint32_t index, uint32_t scale, Image *image, Error *error) {
    listener_progress(flight->plan->listener, "measuring",
                      (double)flight->frames_drawn++ /
                          (FRAMES * (flight->course->contender_count + 1)));
    // The light stands where the middle of the frame mirrors it.
    Frame frame = {.camera = camera_at(flight, index),
                   .light = {.intensity = UNSET, .is_aimed = true}};
    glm_vec3_sub(frame.camera.target, frame.camera.position, frame.light.direction);
    frame.light.direction[1] *= -1;
    frame.exposure = scale > 1 ? -flight->course->headroom_stops : 0;
    const TargetDesc size = {.width = MEASURE_WIDTH * scale,
                             .height = MEASURE_HEIGHT * scale,
                             .format = frame.exposure < 0 ? TARGET_FLOATS : TARGET_SRGB};
    return stage_render(flight->stage, &frame, size, image, error);
}

// Each pixel becomes the mean, in linear light, of the samples in its square.
static void scale_down(const Image *large, float gain, float *values) {
    const size_t side = large->width / MEASURE_WIDTH;
    const float *linear = srgb8_to_linear_table();
    for (size_t i = 0; i < FRAME_VALUES; i++) {
        const size_t x = i / 3 % MEASURE_WIDTH * side;
        const size_t y = i / 3 / MEASURE_WIDTH * side;
        float sum = 0;
        for (size_t s = 0; s < side * side; s++) {
            const size_t pixel = (y + s / side) * large->width + x + s % side;
            sum += large->format == FORMAT_RGB8
                       ? linear[large->data[0][3 * pixel + i % 3]]
                       : channel_load(large->format, large->data[0], pixel, i % 3);
        }
        values[i] = UINT8_MAX * linear_to_srgb(clamp_unit(gain * sum / (float)(side * side)));
    }
}

static const Texture *measured_texture(const Flight *flight) {
    const Variant *variant = &flight->stage->variants[0];
    const SlotKind bumps = material_bump_slot(scene_material(variant->scene, 0));
    return variant->textures[0].slots[flight->plan->is_material ? bumps : SLOT_COLOR];
}

// The reference must not shimmer, so it gets mips even if the file has too few.
static bool use_best_setting(Flight *flight, Error *error) {
    const Texture *texture = measured_texture(flight);
    const Request as_measured = flight->request;
    const bool lacks_mips = texture->levels < full_level_count(texture->width, texture->height);
    const bool ready = (!lacks_mips || set_key(flight, "mip_filter", "box", error)) &&
                       use_setting(flight, flight->course->reference, error);
    flight->request = as_measured;
    return ready;
}

static bool draw_references(Flight *flight, Image *still, Error *error) {
    if (!use_best_setting(flight, error)) {
        return false;
    }
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        g_auto(Image) large = {0};
        if (!draw(flight, frame, flight->course->supersampling, &large, error)) {
            return false;
        }
        scale_down(&large, exp2f(flight->course->headroom_stops),
                   flight->references + frame * FRAME_VALUES);
    }
    *still = (Image){.width = MEASURE_WIDTH, .height = MEASURE_HEIGHT, .format = FORMAT_RGB8};
    if (!image_allocate(still, error)) {
        return false;
    }
    for (size_t i = 0; i < FRAME_VALUES; i++) {
        still->data[0][i] = (uint8_t)lrintf(flight->references[i]);
    }
    return true;
}

static bool score_setting(Flight *flight, Contender contender, Score *score, Error *error) {
    *score = (Score){.filter = contender.filter,
                     .anisotropy = contender.anisotropy,
                     .roughness_mips = contender.roughness_mips};
    if (contender.roughness_mips) {
        g_snprintf(score->name, sizeof score->name, "%s, %ux", contender.roughness_mips,
                   contender.anisotropy);
    } else if (contender.anisotropy > 1) {
        g_snprintf(score->name, sizeof score->name, "anisotropic %ux", contender.anisotropy);
    } else {
        g_strlcpy(score->name, contender.filter, sizeof score->name);
    }
    if (!use_setting(flight, contender, error)) {
        return false;
    }
    double errors = 0;
    double changes = 0;
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        g_auto(Image) later = {0};
        Image *image = frame == 0 ? &score->still : &later;
        if (!draw(flight, frame, 1, image, error)) {
            return false;
        }
        const float *reference = flight->references + frame * FRAME_VALUES;
        for (size_t i = 0; i < FRAME_VALUES; i++) {
            const float off = (float)image->data[0][i] - reference[i];
            const float change = frame % LEG_FRAMES > 0 ? off - flight->errors[i] : 0;
            errors += off * off;
            changes += change * change;
            flight->errors[i] = off;
        }
    }
    score->blur = sqrt(errors / (FRAMES * FRAME_VALUES));
    score->shimmer = sqrt(changes / ((FRAMES - LEGS) * FRAME_VALUES));
    return true;
}

static double total(const Score *score) {
    return score->blur + score->shimmer;
}

// The cheapest usual one that is about as good as the best. One before those has to win clearly.
static uint32_t recommend(const Course *course, const Measurement *measurement) {
    const Score *scores = measurement->scores;
    uint32_t best = 0;
    for (uint32_t i = 1; i < measurement->count; i++) {
        best = total(&scores[i]) < total(&scores[best]) ? i : best;
    }
    const double least = total(&scores[best]);
    for (uint32_t i = course->first_usual; i < measurement->count; i++) {
        if (total(&scores[i]) <= least + MAX(SLIGHT_SHARE * least, SLIGHT_STEPS)) {
            return i;
        }
    }
    return best;
}

// Without its colours and holes, all that can shimmer is the light on it.
static bool bare_material(Flight *flight, Measurement *measurement, Error *error) {
    const Content *content = flight->stage->content;
    const char *path = flight->plan->files->pdata[0];
    const TextureSet *set = content_only_set(content);
    if (!set) {
        return FAIL(error, "%s: there are %u texture sets; name the files of one", path,
                    content->images->len);
    }
    if (!material_has_bumps(&set->material)) {
        return FAIL(error,
                    "%s: the set has no normal or height map, so its highlights cannot shimmer",
                    path);
    }
    measurement->name = set->material.name;
    flight->request.tone_map = TONE_MAP_NONE;
    return set_key(flight, "texturing", "off", error) &&
           set_key(flight, "color", "#808080", error) &&
           set_key(flight, "opacity_map", "none", error) &&
           set_key(flight, "emissive_map", "none", error);
}

static bool fly(Flight *flight, Measurement *measurement, Error *error) {
    const char *mip_filter = flight->plan->mip_filter;
    if (mip_filter && !set_key(flight, "mip_filter", mip_filter, error)) {
        return FAIL_IN(error, "--mip-filter");
    }
    flight->stage = stage_load(&flight->request, flight->programs, flight->plan->listener, error);
    if (!flight->stage ||
        (flight->plan->is_material && !bare_material(flight, measurement, error))) {
        return false;
    }
    if (flight->plan->sheet &&
        !content_spared_by(flight->stage->content, flight->plan->sheet, error)) {
        return false;
    }
    const Texture *texture = measured_texture(flight);
    measurement->width = texture->width;
    measurement->height = texture->height;
    flight->texture_size[0] = (float)texture->width;
    flight->texture_size[1] = (float)texture->height;
    g_autofree char *tiling = g_strdup_printf("%.9f,%.9f", TEXELS_A_UNIT / flight->texture_size[0],
                                              TEXELS_A_UNIT / flight->texture_size[1]);
    if (!set_key(flight, "tiling", tiling, error) ||
        !draw_references(flight, &measurement->reference, error)) {
        return false;
    }
    const Course *course = flight->course;
    for (size_t i = 0; i < course->contender_count; i++) {
        if ((float)course->contenders[i].anisotropy <= gpu_info()->max_anisotropy &&
            !score_setting(flight, course->contenders[i],
                           &measurement->scores[measurement->count++], error)) {
            return false;
        }
    }
    measurement->recommended = recommend(course, measurement);
    return true;
}

bool measure(const MeasurePlan *plan, Measurement *measurement, Error *error) {
    *measurement = (Measurement){.name = plan->files->pdata[0]};
    const ImageView view = {.paths = &measurement->name, .path_count = 1, .shape = SHAPE_FLOOR};
    g_autoptr(Scene) scene = scene_of_images(&view, plan->listener, error);
    Headless *context = scene ? headless_create(error) : NULL;
    if (!context) {
        return false;
    }
    g_strlcpy(measurement->renderer, gpu_info()->names.renderer, sizeof measurement->renderer);
    g_autofree float *references = g_new(float, FRAMES *FRAME_VALUES);
    g_autofree float *errors = g_new(float, FRAME_VALUES);
    Flight flight = {.plan = plan,
                     .course = plan->is_material ? &MATERIAL_COURSE : &IMAGE_COURSE,
                     .programs = programs_create(NULL),
                     .request = request_default(),
                     .references = references,
                     .errors = errors};
    flight.request.subject =
        plan->is_material
            ? (Subject){.files = plan->files, .as_materials = true, .shape = SHAPE_FLOOR}
            : (Subject){.scene = scene, .shape = UNSET};
    // The same texels, but a software renderer takes many times longer over BC7.
    flight.request.decompress = true;
    const bool ok =
        fly(&flight, measurement, error) &&
        (!plan->sheet || measure_write_sheet(plan->sheet, measurement, flight.programs, error));
    listener_progress(plan->listener, "measuring", 1);
    stage_destroy(flight.stage);
    programs_destroy(flight.programs);
    headless_destroy(context);
    return ok;
}

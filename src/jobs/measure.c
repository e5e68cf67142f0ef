#include "jobs/measure.h"

#include "gpu/context.h"
#include "image/srgb.h"
#include "jobs/measure_sheet.h"
#include "platform/headless.h"
#include "scene/image_view.h"
#include "stage/load.h"

enum {
    LEGS = 3,
    LEG_FRAMES = 4,
    FRAMES = LEGS * LEG_FRAMES,
    FRAME_VALUES = MEASURE_WIDTH * MEASURE_HEIGHT * 3,
    SUPERSAMPLING = 4, // on each axis
    // The floor is scaled to the texel, so that any size of image passes through the same levels.
    TEXELS_A_UNIT = 256,
};

// In texels and degrees. The frame spans from 4 to 36 degrees below the horizon.
static const float EYE_HEIGHT = 100;
static const float STEP = 0.4F;
static const float PITCH = 20;
static const float FOV = 32;

// A gain in blur plus shimmer that is smaller than both of these isn't worth a dearer setting.
static const double SLIGHT_SHARE = 0.05;
static const double SLIGHT_STEPS = 0.25;

typedef struct Trial {
    const char *filter;
    uint32_t anisotropy;
} Trial;

// From the cheapest to the dearest.
static const Trial TRIALS[MEASURE_MOST_SCORES] = {
    {"nearest", 1},   {"linear", 1},    {"nearest-mipmap", 1}, {"bilinear", 1},  {"trilinear", 1},
    {"trilinear", 2}, {"trilinear", 4}, {"trilinear", 8},      {"trilinear", 16}};
enum { PLAIN_TRILINEAR = 4 };

typedef struct Flight {
    const MeasurePlan *plan;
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
static bool use_setting(Flight *flight, Trial trial, Error *error) {
    g_autofree char *anisotropy = g_strdup_printf("%u", trial.anisotropy);
    if (!set_key(flight, "filter", trial.filter, error) ||
        !set_key(flight, "anisotropy", anisotropy, error)) {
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
    const float moved = STEP * (float)(frame % LEG_FRAMES);
    // The first tile starts half a unit from the origin.
    const float x = legs[leg].u * flight->texture_size[0] + moved * (ahead[0] - ahead[1]);
    const float z = legs[leg].v * flight->texture_size[1] + moved * (ahead[1] + ahead[0]);
    Camera camera = {.target = {x / TEXELS_A_UNIT - 0.5F, 0, z / TEXELS_A_UNIT - 0.5F}, .fov = FOV};
    const float height = EYE_HEIGHT / TEXELS_A_UNIT;
    const float back = height / tanf(glm_rad(PITCH));
    glm_vec3_add(camera.target, (vec3){-back * ahead[0], height, -back * ahead[1]},
                 camera.position);
    return camera;
}

static bool draw(Flight *flight, uint32_t index, uint32_t scale, Image *image, Error *error) {
    listener_progress(flight->plan->listener, "measuring",
                      (double)flight->frames_drawn++ / (FRAMES * (MEASURE_MOST_SCORES + 1)));
    const Frame frame = {.camera = camera_at(flight, index), .light.direction = {0, 1, 0}};
    const TargetDesc size = {.width = MEASURE_WIDTH * scale, .height = MEASURE_HEIGHT * scale};
    return stage_render(flight->stage, &frame, size, image, error);
}

// Each pixel becomes the mean, in linear light, of the samples in its square.
static void scale_down(const Image *large, float *values) {
    const float *linear = srgb8_to_linear_table();
    for (size_t i = 0; i < FRAME_VALUES; i++) {
        const size_t x = i / 3 % MEASURE_WIDTH * SUPERSAMPLING;
        const size_t y = i / 3 / MEASURE_WIDTH * SUPERSAMPLING;
        float sum = 0;
        for (size_t s = 0; s < SUPERSAMPLING * SUPERSAMPLING; s++) {
            const size_t pixel = (y + s / SUPERSAMPLING) * large->width + x + s % SUPERSAMPLING;
            sum += linear[large->data[0][3 * pixel + i % 3]];
        }
        values[i] = UINT8_MAX * linear_to_srgb(sum / (SUPERSAMPLING * SUPERSAMPLING));
    }
}

static const Texture *measured_texture(const Flight *flight) {
    return asset_texture(flight->stage->variants[0].asset);
}

// The reference must not shimmer, so it gets mips even if the file has too few.
static bool use_best_setting(Flight *flight, Error *error) {
    const Texture *texture = measured_texture(flight);
    const Request as_measured = flight->request;
    const bool lacks_mips = texture->levels < full_level_count(texture->width, texture->height);
    const bool ready = (!lacks_mips || set_key(flight, "mip_filter", "box", error)) &&
                       use_setting(flight, TRIALS[MEASURE_MOST_SCORES - 1], error);
    flight->request = as_measured;
    return ready;
}

static bool draw_references(Flight *flight, Image *still, Error *error) {
    if (!use_best_setting(flight, error)) {
        return false;
    }
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        g_auto(Image) large = {0};
        if (!draw(flight, frame, SUPERSAMPLING, &large, error)) {
            return false;
        }
        scale_down(&large, flight->references + frame * FRAME_VALUES);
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

static bool score_setting(Flight *flight, Trial trial, Score *score, Error *error) {
    *score = (Score){.filter = trial.filter, .anisotropy = trial.anisotropy};
    if (trial.anisotropy > 1) {
        g_snprintf(score->name, sizeof score->name, "anisotropic %ux", trial.anisotropy);
    } else {
        g_strlcpy(score->name, trial.filter, sizeof score->name);
    }
    if (!use_setting(flight, trial, error)) {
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

// The cheapest from trilinear up that is about as good as the best. The filters before trilinear
// save a GPU little or nothing, so one of them has to win clearly.
static uint32_t recommend(const Measurement *measurement) {
    const Score *scores = measurement->scores;
    uint32_t best = 0;
    for (uint32_t i = 1; i < measurement->count; i++) {
        best = total(&scores[i]) < total(&scores[best]) ? i : best;
    }
    const double least = total(&scores[best]);
    for (uint32_t i = PLAIN_TRILINEAR; i < measurement->count; i++) {
        if (total(&scores[i]) <= least + MAX(SLIGHT_SHARE * least, SLIGHT_STEPS)) {
            return i;
        }
    }
    return best;
}

static bool fly(Flight *flight, Measurement *measurement, Error *error) {
    const char *mip_filter = flight->plan->mip_filter;
    if (mip_filter && !set_key(flight, "mip_filter", mip_filter, error)) {
        return FAIL_IN(error, "--mip-filter");
    }
    flight->stage = stage_load(&flight->request, flight->programs, flight->plan->listener, error);
    if (!flight->stage) {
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
    for (size_t i = 0; i < MEASURE_MOST_SCORES; i++) {
        if ((float)TRIALS[i].anisotropy <= gpu_info()->max_anisotropy &&
            !score_setting(flight, TRIALS[i], &measurement->scores[measurement->count++], error)) {
            return false;
        }
    }
    measurement->recommended = recommend(measurement);
    return true;
}

bool measure_image(const MeasurePlan *plan, Measurement *measurement, Error *error) {
    *measurement = (Measurement){0};
    const ImageView view = {.paths = &plan->path, .path_count = 1, .shape = SHAPE_FLOOR};
    g_autoptr(Scene) scene = scene_of_images(&view, plan->listener, error);
    Headless *context = scene ? headless_create(error) : NULL;
    if (!context) {
        return false;
    }
    g_strlcpy(measurement->renderer, gpu_info()->names.renderer, sizeof measurement->renderer);
    g_autofree float *references = g_new(float, FRAMES *FRAME_VALUES);
    g_autofree float *errors = g_new(float, FRAME_VALUES);
    Flight flight = {.plan = plan,
                     .programs = programs_create(NULL),
                     .request = request_default(),
                     .references = references,
                     .errors = errors};
    flight.request.subject.scene = scene;
    // The same texels, but a software renderer takes many times longer over BC7.
    flight.request.decompress = true;
    const bool ok = fly(&flight, measurement, error) &&
                    (!plan->sheet || measure_write_sheet(plan->sheet, plan->path, measurement,
                                                         flight.programs, error));
    listener_progress(plan->listener, "measuring", 1);
    stage_destroy(flight.stage);
    programs_destroy(flight.programs);
    headless_destroy(context);
    return ok;
}

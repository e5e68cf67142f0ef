// GGX is a mixture of Gaussians. So the sky is blurred a few times, each blur twice as wide as the
// last, and each level of roughness is a weighted sum of those blurs. No step takes a tap from a
// picture that is sharper than its taps are apart, so a sun cannot fall between them.
#include "render/sky_light.h"

#include "gpu/context.h"
#include "gpu/pipeline.h"
#include "gpu/ring.h"
#include "gpu/target.h"
#include "render/blocks.h"

enum {
    SPECULAR_SIDE = 256,
    SHARP_SIDE = 128,
    SHARP_LEVELS = 2, // of those, how many go into the mixture
    IRRADIANCE = SKY_BLURS - 1,
    PARTS = SHARP_LEVELS + SKY_BLURS,
};

// The widths, in radians, of the sharp cube's first levels and then of the blurs. The last is the
// cosine lobe's, as that of the Gaussian most like it.
static const float SPREADS[PARTS] = {0.008F, 0.016F, 0.04F, 0.08F, 0.16F, 0.32F, 0.6F};
static const uint32_t BLUR_SIDES[SKY_BLURS] = {64, 32, 16, 16, 16};

typedef struct Filtering {
    Programs *programs;
    Ring *ring;
    VertexArray no_vertices;
    Sampler sampler;
    Texture *sharp; // the sky at a known size, with mips
    Texture *blurs[SKY_BLURS];
    Error *error;
} Filtering;

// One draw for each face, and a flush after each: a job of about two seconds resets a driver.
static bool draw_level(const Filtering *work, ProgramSource source, SkyStepBlock step,
                       const Texture *texture, uint32_t level) {
    // The inverse of the OpenGL specification's table of cube map faces: right, down and middle.
    static const vec3 FACES[CUBE_FACES][3] = {
        {{0, 0, -1}, {0, -1, 0}, {1, 0, 0}}, {{0, 0, 1}, {0, -1, 0}, {-1, 0, 0}},
        {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},   {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
        {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}},  {{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}}};
    source.vertex = "flat.vert";
    const Program *program = programs_get(work->programs, source, work->error);
    step.side = (float)level_extent(texture->width, level);
    for (uint32_t face = 0; program && face < (texture->is_cube ? CUBE_FACES : 1); face++) {
        memcpy(step.face_right, FACES[face][0], sizeof(vec3));
        memcpy(step.face_down, FACES[face][1], sizeof(vec3));
        memcpy(step.face_middle, FACES[face][2], sizeof(vec3));
        if (!ring_push_uniforms(work->ring, &step, sizeof step, BLOCK_DISPATCH, work->error)) {
            return false;
        }
        Target *target = target_create_for(texture, level, face);
        target_bind(target);
        pipeline_set(&(Pipeline){.program = program, .cull = CULL_NONE});
        draw_triangles(work->no_vertices, 3);
        gpu_flush();
        target_destroy(target);
    }
    return program != NULL;
}

static ProgramSource filter_with(const char *defines) {
    return (ProgramSource){.fragment = "sky_filter.frag", .defines = defines};
}

// From the smallest level that is large enough, with a tap for each of its texels.
static bool resample(const Filtering *work, const Texture *sky, const Texture *result) {
    uint32_t level = 0;
    while (level + 1 < sky->levels && level_extent(sky->width, level + 1) >= result->width) {
        level++;
    }
    const uint32_t taps = (level_extent(sky->width, level) + result->width - 1) / result->width;
    texture_bind(0, sky, work->sampler);
    return draw_level(work, filter_with(NULL),
                      (SkyStepBlock){.level = (float)level, .taps = (int32_t)taps}, result, 0);
}

// Blurs add up as squares, so each needs only what the one before it lacks.
static bool blur(const Filtering *work, uint32_t index) {
    // The level of the sharp cube that is as wide as a blur before the first would be.
    const float sharp_level = 1.5F;
    const float spread = SPREADS[SHARP_LEVELS + index] * sqrtf(0.75F);
    const SkyStepBlock step = {.level = index == 0 ? sharp_level : 0,
                               .spread = spread,
                               .reach = 1 - cosf(3 * spread),
                               .taps = index == 0 ? 32 : 64};
    texture_bind(0, index == 0 ? work->sharp : work->blurs[index - 1], work->sampler);
    return draw_level(work, filter_with("#define BLUR\n"), step, work->blurs[index], 0);
}

// Over a whole hemisphere, from the narrowest blur that so few taps cover.
static bool gather_irradiance(const Filtering *work) {
    texture_bind(0, work->blurs[1], work->sampler);
    return draw_level(work, filter_with("#define BLUR\n"), (SkyStepBlock){.reach = 1, .taps = 512},
                      work->blurs[IRRADIANCE], 0);
}

// In GGX, the Gaussians of a variance under v have the share exp(-2 alpha^2 / v). Equal shares are
// taken in turn, and each is dealt out to the two nearest spreads.
static void share_out(float roughness, SkyStepBlock *step) {
    enum { SLICES = 4096 };
    const float cosine_variance = 0.56F; // the weight N.L, as one more Gaussian that multiplies
    float total = 0;
    for (uint32_t i = 0; i < SLICES; i++) {
        const float variance = 2 * powf(roughness, 4) / -logf(((float)i + 0.5F) / SLICES);
        const float kept = 1 / (1 + variance / cosine_variance);
        const float spread = sqrtf(variance * kept);
        uint32_t part = 0;
        while (part + 2 < PARTS && SPREADS[part + 1] < spread) {
            part++;
        }
        const float wider =
            glm_clamp_zo(logf(spread / SPREADS[part]) / logf(SPREADS[part + 1] / SPREADS[part]));
        step->shares[part][0] += kept * (1 - wider);
        step->shares[part + 1][0] += kept * wider;
        total += kept;
    }
    for (uint32_t part = 0; part < PARTS; part++) {
        step->shares[part][0] /= total;
    }
}

static bool mix_level(const Filtering *work, const Texture *specular, uint32_t level) {
    SkyStepBlock step = {0};
    share_out((float)(SKY_ROUGHNESS_SCALE * (pow(SKY_ROUGHNESS_GROWTH, level) - 1)), &step);
    texture_bind(0, work->sharp, work->sampler);
    for (uint32_t i = 0; i < SKY_BLURS; i++) {
        texture_bind(1 + i, work->blurs[i], work->sampler);
    }
    return draw_level(work, filter_with("#define MIX_BLURS\n"), step, specular, level);
}

static bool filter(const Filtering *work, const Texture *sky, const SkyLight *light) {
    if (!resample(work, sky, light->specular) || !resample(work, sky, work->sharp)) {
        return false;
    }
    texture_generate_mips(work->sharp);
    bool drawn = true;
    for (uint32_t i = 0; drawn && i < IRRADIANCE; i++) {
        drawn = blur(work, i);
    }
    drawn = drawn && gather_irradiance(work);
    for (uint32_t level = 1; drawn && level < SKY_LEVELS; level++) {
        drawn = mix_level(work, light->specular, level);
    }
    return drawn && draw_level(work, (ProgramSource){.fragment = "brdf_table.frag"},
                               (SkyStepBlock){0}, light->brdf_table, 0);
}

SkyLight *sky_light_create(const Texture *sky, Programs *programs, Error *error) {
    Filtering work = {.programs = programs,
                      .ring = ring_create("sky steps"),
                      .no_vertices = vertex_array_create(NULL, 0, "sky steps"),
                      .sampler = sampler_create(&SAMPLING_CLAMPED, "sky steps"),
                      .sharp =
                          texture_create_blank(SHARP_SIDE, SHARP_LEVELS + 1, true, "sharp sky"),
                      .error = error};
    for (uint32_t i = 0; i < SKY_BLURS; i++) {
        work.blurs[i] = texture_create_blank(BLUR_SIDES[i], 1, true,
                                             i == IRRADIANCE ? "sky irradiance" : "blurred sky");
    }
    SkyLight *light = g_new(SkyLight, 1);
    *light = (SkyLight){
        .specular = texture_create_blank(SPECULAR_SIDE, SKY_LEVELS, true, "sky specular"),
        .irradiance = work.blurs[IRRADIANCE],
        .brdf_table = texture_create_blank(BRDF_TABLE_SIDE, 1, false, "BRDF table")};

    gpu_group_begin("sky light");
    gpu_group_begin("filter");
    const bool made = gpu_check(error) && filter(&work, sky, light) && gpu_check(error);
    gpu_group_end();
    gpu_group_end();

    for (uint32_t i = 0; i < IRRADIANCE; i++) {
        texture_destroy(work.blurs[i]);
    }
    texture_destroy(work.sharp);
    sampler_destroy(&work.sampler);
    vertex_array_destroy(&work.no_vertices);
    ring_destroy(work.ring);
    if (!made) {
        g_clear_pointer(&light, sky_light_destroy);
    }
    return light;
}

void sky_light_destroy(SkyLight *light) {
    if (light) {
        texture_destroy(light->specular);
        texture_destroy(light->irradiance);
        texture_destroy(light->brdf_table);
        g_free(light);
    }
}

void sky_light_bind(const SkyLight *light, Sampler sampler) {
    texture_bind(UNIT_SKY_SPECULAR, light->specular, sampler);
    texture_bind(UNIT_SKY_IRRADIANCE, light->irradiance, sampler);
    texture_bind(UNIT_BRDF_TABLE, light->brdf_table, sampler);
}

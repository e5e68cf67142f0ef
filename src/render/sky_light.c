// GGX is a mixture of Gaussians. So the sky is blurred a few times, each blur twice as wide as the
// last, and each level of roughness is a weighted sum of those blurs. No step takes a tap from a
// picture that is sharper than its taps are apart, so a sun cannot fall between them.
#include "render/sky_light.h"

#include "gpu/context.h"
#include "gpu/pipeline.h"
#include "gpu/ring.h"
#include "gpu/target.h"
#include "mip/cube.h"
#include "render/blocks.h"

enum { SPECULAR_SIDE = 256, FIRST_GAUSSIAN = 2, IRRADIANCE = SKY_BLURS - 1 };

// `spread` is in radians. The first two are mere mips, and the last is the cosine lobe: each counts
// as the Gaussian most like it.
static const struct {
    uint32_t side;
    float spread;
    int32_t taps;
} BLURS[SKY_BLURS] = {{.side = 128, .spread = 0.008F},
                      {.side = 64, .spread = 0.018F},
                      {.side = 64, .spread = 0.048F, .taps = 20},
                      {.side = 32, .spread = 0.1F, .taps = 32},
                      {.side = 16, .spread = 0.2F, .taps = 64},
                      {.side = 16, .spread = 0.36F, .taps = 64},
                      {.side = 16, .spread = 0.6F, .taps = 512}};
// One more mip, for the first Gaussian to start from.
enum { SEED_SIDE = 32 };
static const float SEED_SPREAD = 0.035F;

typedef struct Filtering {
    Programs *programs;
    Ring *ring;
    VertexArray no_vertices;
    Sampler sampler;
    Texture *blurs[SKY_BLURS], *seed;
    Error *error;
} Filtering;

// One draw for each face, and a flush after each: a job of about two seconds resets a driver.
static bool draw_level(const Filtering *work, ProgramSource source, SkyStepBlock step,
                       const Texture *texture, uint32_t level) {
    source.vertex = "flat.vert";
    const Program *program = programs_get(work->programs, source, work->error);
    step.side = (float)level_extent(texture->width, level);
    for (uint32_t face = 0; program && face < (texture->is_cube ? CUBE_FACES : 1); face++) {
        memcpy(step.face_right, CUBE_FACE_AXES[face][0], sizeof(vec3));
        memcpy(step.face_down, CUBE_FACE_AXES[face][1], sizeof(vec3));
        memcpy(step.face_middle, CUBE_FACE_AXES[face][2], sizeof(vec3));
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
    const float taps = ceilf((float)level_extent(sky->width, level) / (float)result->width);
    texture_bind(0, sky, work->sampler);
    return draw_level(work, filter_with(NULL),
                      (SkyStepBlock){.level = (float)level, .spread = 1, .taps = (int32_t)taps},
                      result, 0);
}

// Four bilinear taps make the weights 1 3 3 1. Unlike a box, those leave a sun where it is.
static bool halve(const Filtering *work, const Texture *source, const Texture *result) {
    texture_bind(0, source, work->sampler);
    return draw_level(work, filter_with(NULL), (SkyStepBlock){.spread = 1.5F, .taps = 2}, result,
                      0);
}

// Spreads add up as squares, so each blur needs only what the one before it lacks.
static bool blur(const Filtering *work, uint32_t index) {
    const bool is_first = index == FIRST_GAUSSIAN;
    const float had = is_first ? SEED_SPREAD : BLURS[index - 1].spread;
    const float wanted = BLURS[index].spread;
    const SkyStepBlock step = {.spread = sqrtf(wanted * wanted - had * had),
                               .taps = BLURS[index].taps};
    texture_bind(0, is_first ? work->seed : work->blurs[index - 1], work->sampler);
    return draw_level(work, filter_with("#define BLUR\n"), step, work->blurs[index], 0);
}

// From the narrowest blur that its taps cover.
static bool gather_irradiance(const Filtering *work) {
    texture_bind(0, work->blurs[FIRST_GAUSSIAN + 1], work->sampler);
    return draw_level(work, filter_with("#define IRRADIANCE\n"),
                      (SkyStepBlock){.taps = BLURS[IRRADIANCE].taps}, work->blurs[IRRADIANCE], 0);
}

// In GGX, the Gaussians of a variance under v have the share exp(-2 alpha^2 / v). Equal shares are
// taken in turn, and each is dealt out to the two nearest spreads.
static void share_out(float roughness, SkyStepBlock *step) {
    enum { SLICES = 1024 };
    const float cosine_variance = 0.56F; // the weight N.L, as one more Gaussian that multiplies
    float total = 0;
    for (uint32_t i = 0; i < SLICES; i++) {
        const float variance = 2 * powf(roughness, 4) / -logf(((float)i + 0.5F) / SLICES);
        const float kept = 1 / (1 + variance / cosine_variance);
        const float spread = sqrtf(variance * kept);
        uint32_t part = 0;
        while (part + 2 < SKY_BLURS && BLURS[part + 1].spread < spread) {
            part++;
        }
        const float wider = glm_clamp_zo(logf(spread / BLURS[part].spread) /
                                         logf(BLURS[part + 1].spread / BLURS[part].spread));
        step->shares[part][0] += kept * (1 - wider);
        step->shares[part + 1][0] += kept * wider;
        total += kept;
    }
    for (uint32_t part = 0; part < SKY_BLURS; part++) {
        step->shares[part][0] /= total;
    }
}

static bool mix_level(const Filtering *work, const Texture *specular, uint32_t level) {
    SkyStepBlock step = {0};
    share_out((float)(SKY_ROUGHNESS_SCALE * (pow(SKY_ROUGHNESS_GROWTH, level) - 1)), &step);
    for (uint32_t i = 0; i < SKY_BLURS; i++) {
        texture_bind(1 + i, work->blurs[i], work->sampler);
    }
    return draw_level(work, filter_with("#define MIX_BLURS\n"), step, specular, level);
}

static bool filter(const Filtering *work, const Texture *sky, const SkyLight *light) {
    bool drawn = resample(work, sky, light->specular) && resample(work, sky, work->blurs[0]) &&
                 halve(work, work->blurs[0], work->blurs[1]) &&
                 halve(work, work->blurs[1], work->seed);
    for (uint32_t i = FIRST_GAUSSIAN; drawn && i < IRRADIANCE; i++) {
        drawn = blur(work, i);
    }
    drawn = drawn && gather_irradiance(work);
    for (uint32_t level = 1; drawn && level < SKY_LEVELS; level++) {
        drawn = mix_level(work, light->specular, level);
    }
    return drawn;
}

static bool draw_all(const Filtering *work, const Texture *sky, const SkyLight *light) {
    gpu_group_begin("sky light");
    gpu_group_begin("filter");
    bool drawn = filter(work, sky, light);
    gpu_group_end();
    gpu_group_begin("table");
    drawn = drawn && draw_level(work, (ProgramSource){.fragment = "brdf_table.frag"},
                                (SkyStepBlock){0}, light->brdf_table, 0);
    gpu_group_end();
    gpu_group_end();
    return drawn;
}

SkyLight *sky_light_create(const Texture *sky, Programs *programs, Error *error) {
    Filtering work = {.programs = programs,
                      .ring = ring_create("sky steps"),
                      .no_vertices = vertex_array_create(NULL, 0, "sky steps"),
                      .sampler = sampler_create(&SAMPLING_CLAMPED, "sky steps"),
                      .seed = texture_create_blank(SEED_SIDE, 1, true, "blurred sky"),
                      .error = error};
    for (uint32_t i = 0; i < SKY_BLURS; i++) {
        work.blurs[i] = texture_create_blank(BLURS[i].side, 1, true,
                                             i == IRRADIANCE ? "sky irradiance" : "blurred sky");
    }
    SkyLight *light = g_new(SkyLight, 1);
    *light = (SkyLight){
        .specular = texture_create_blank(SPECULAR_SIDE, SKY_LEVELS, true, "sky specular"),
        .irradiance = work.blurs[IRRADIANCE],
        .brdf_table = texture_create_blank(BRDF_TABLE_SIDE, 1, false, "BRDF table")};

    const bool made = gpu_check(error) && draw_all(&work, sky, light) && gpu_check(error);

    for (uint32_t i = 0; i < IRRADIANCE; i++) {
        texture_destroy(work.blurs[i]);
    }
    texture_destroy(work.seed);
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

// A row of texels looks for its horizons together: each step along a bearing is the same for all of
// them, so it reads a run of the heights, in SIMD.
#include "terrain/daylight.h"

#include "os/parallel.h"
#include "shaders/blends.h"
#include "terrain/texels.h"

#include <cglm/cglm.h>

// The shadows get up to two texels for each cell. Occlusion is soft, and has half as many each way.
enum { LEAST_SIDE = 256, MOST_SIDE = 1024, BEARINGS = 16 };

// Half the angle over which a shadow's edge fades: three times the real sun's, to hide the texels.
#define PENUMBRA_RADIANS 0.015F

typedef struct Survey {
    const Ground *ground;
    vec3 sun;
    Daylight kind;
    const Image *occlusion; // for the kinds that add it up
    Image *map;
    int32_t width, height; // the map's
    vec2 texel;            // in metres
    float *heights;        // under the middle of each texel, and of one past the end of each row
} Survey;

typedef struct SurveyRow {
    int32_t y;
    float rise[2][MOST_SIDE];  // for each metre along X and Z
    float own[MOST_SIDE];      // along the bearing
    float steepest[MOST_SIDE]; // the horizon's rise along it, which is no less
} SurveyRow;

static void sample_heights(void *context, size_t begin, size_t end) {
    const Survey *survey = context;
    const Ground *ground = survey->ground;
    for (size_t y = begin; y < end; y++) {
        const float z = ((float)y + 0.5F) * survey->texel[1] - ground->size[1] / 2;
        for (size_t x = 0; x <= (size_t)survey->width; x++) {
            survey->heights[y * (size_t)(survey->width + 1) + x] = ground_height(
                ground, ((float)x + 0.5F) * survey->texel[0] - ground->size[0] / 2, z);
        }
    }
}

static const float *heights_of(const Survey *survey, int32_t y) {
    return survey->heights + (size_t)y * (size_t)(survey->width + 1);
}

static void find_rises(const Survey *survey, SurveyRow *row) {
    const int32_t top = MAX(row->y - 1, 0), bottom = MIN(row->y + 1, survey->height - 1);
    const float *here = heights_of(survey, row->y), *above = heights_of(survey, top),
                *below = heights_of(survey, bottom);
    for (int32_t x = 0; x < survey->width; x++) {
        const int32_t left = MAX(x - 1, 0), right = MIN(x + 1, survey->width - 1);
        row->rise[0][x] = (here[right] - here[left]) / ((float)(right - left) * survey->texel[0]);
        row->rise[1][x] = (below[x] - above[x]) / ((float)(bottom - top) * survey->texel[1]);
    }
}

// Along a level unit vector, for `reach` metres at most. Each step is `growth` times as far out as
// the last, and a texel further at least.
WIDE_FUNCTION(void, find_horizons,
              (const Survey *survey, const float bearing[2], float reach, float growth,
               SurveyRow *restrict row),
              (survey, bearing, reach, growth, row)) {
    const int32_t width = survey->width;
    const float *here = heights_of(survey, row->y);
    for (int32_t x = 0; x < width; x++) {
        row->own[x] = row->steepest[x] =
            row->rise[0][x] * bearing[0] + row->rise[1][x] * bearing[1];
    }
    const float across = bearing[0] / survey->texel[0], down = bearing[1] / survey->texel[1];
    const float first = 1 / MAX(fabsf(across), fabsf(down));
    float metres = first;
    while (metres < reach) {
        const float right = across * metres, y = (float)row->y + down * metres;
        if (y < 0 || y > (float)(survey->height - 1) || fabsf(right) >= (float)width) {
            break;
        }
        const int32_t shift = (int32_t)floorf(right), top = (int32_t)y,
                      end = MIN(width, width - shift);
        const float *above = heights_of(survey, top),
                    *below = heights_of(survey, MIN(top + 1, survey->height - 1));
        const float part = right - (float)shift, lower = y - (float)top, per_metre = 1 / metres;
        for (int32_t x = MAX(-shift, 0); x < end; x++) {
            const float ahead =
                glm_lerp(glm_lerp(above[x + shift], above[x + shift + 1], part),
                         glm_lerp(below[x + shift], below[x + shift + 1], part), lower);
            const float rise = (ahead - here[x]) * per_metre;
            row->steepest[x] = MAX(row->steepest[x], rise);
        }
        metres = MAX(metres + first, metres * growth);
    }
}

// The sky's light on a surface falls with the squared cosine of how far the horizon stands over it.
static void find_sky(const Survey *survey, SurveyRow *row, float *restrict sky) {
    memset(sky, 0, (size_t)survey->width * sizeof *sky);
    for (size_t i = 0; i < BEARINGS; i++) {
        const float angle = ((float)i + 0.5F) * 2 * GLM_PIf / BEARINGS;
        // The same steps all round would show as bands.
        const float growth = 1.2F + 0.01F * (float)i;
        find_horizons(survey, (const float[]){cosf(angle), sinf(angle)}, INFINITY, growth, row);
        for (int32_t x = 0; x < survey->width; x++) {
            const float seen = row->steepest[x], own = row->own[x], along = MAX(1 + seen * own, 0);
            sky[x] += along / (1 + seen * seen) * (along / (1 + own * own)) / BEARINGS;
        }
    }
}

static void find_sun(const Survey *survey, SurveyRow *row, float *restrict sun) {
    const float level = hypotf(survey->sun[0], survey->sun[2]),
                elevation = atan2f(survey->sun[1], level);
    if (level < 2 * PENUMBRA_RADIANS) {
        for (int32_t x = 0; x < survey->width; x++) {
            sun[x] = elevation > 0 ? 1 : 0;
        }
        return;
    }
    const float lower_rim = tanf(elevation - PENUMBRA_RADIANS),
                upper_rim = tanf(elevation + PENUMBRA_RADIANS);
    const float reach =
        lower_rim > 0 ? (survey->ground->highest - survey->ground->lowest) / lower_rim : INFINITY;
    find_horizons(survey, (const float[]){survey->sun[0] / level, survey->sun[2] / level}, reach,
                  1.03F, row);
    for (int32_t x = 0; x < survey->width; x++) {
        sun[x] = 1 - glm_smoothstep(lower_rim, upper_rim, row->steepest[x]);
    }
}

// From how much of the sun each texel sees, to all of its light.
static void add_up_light(const Survey *survey, const SurveyRow *row, float *restrict values) {
    const Image *coarse = survey->occlusion;
    const Between rows =
        texels_around((row->y + 0.5) * coarse->height / survey->height - 0.5, coarse->height);
    float skies[MOST_SIDE] = {0};
    for (uint32_t x = 0; x < coarse->width; x++) {
        skies[x] = texel_between_rows(coarse, x, rows).c[0];
    }
    const double step = (double)coarse->width / survey->width;
    for (int32_t x = 0; x < survey->width; x++) {
        const Between columns = texels_around((x + 0.5) * step - 0.5, coarse->width);
        const vec3 normal = {-row->rise[0][x], 1, -row->rise[1][x]};
        const float facing =
            glm_vec3_dot((float *)normal, (float *)survey->sun) / glm_vec3_norm((float *)normal);
        const float sun = (1 - AMBIENT) * MAX(facing, 0);
        const float light =
            sun * values[x] +
            AMBIENT * glm_lerp(skies[columns.first], skies[columns.second], columns.share);
        values[x] = survey->kind == DAYLIGHT_ON_LIT ? light / (sun + AMBIENT) : light;
    }
}

static void survey_rows(void *context, size_t begin, size_t end) {
    const Survey *survey = context;
    float values[MOST_SIDE] = {0};
    for (SurveyRow row = {.y = (int32_t)begin}; row.y < (int32_t)end; row.y++) {
        find_rises(survey, &row);
        (survey->kind == DAYLIGHT_OCCLUSION ? find_sky : find_sun)(survey, &row, values);
        if (survey->occlusion) {
            add_up_light(survey, &row, values);
        }
        uint16_t *out = (uint16_t *)texel_bytes(survey->map, 0, row.y);
        for (int32_t x = 0; x < survey->width; x++, out += 4) {
            out[0] = out[1] = out[2] = (uint16_t)(clamp_unit(values[x]) * UINT16_MAX + 0.5F);
            out[ALPHA] = UINT16_MAX;
        }
    }
}

static bool make_map(Survey survey, Image *map, Error *error) {
    const Ground *ground = survey.ground;
    const uint32_t coarseness = survey.kind == DAYLIGHT_OCCLUSION ? 2 : 1;
    *map =
        (Image){.width = CLAMP(2 * ground->cells[0], (uint32_t)LEAST_SIDE, (uint32_t)MOST_SIDE) /
                         coarseness,
                .height = CLAMP(2 * ground->cells[1], (uint32_t)LEAST_SIDE, (uint32_t)MOST_SIDE) /
                          coarseness,
                .format = FORMAT_RGBA16,
                .color_space = COLOR_SPACE_LINEAR};
    if (!image_allocate(map, error)) {
        return false;
    }
    g_autofree float *heights = g_new(float, (size_t)(map->width + 1) * map->height);
    survey.map = map;
    survey.width = (int32_t)map->width;
    survey.height = (int32_t)map->height;
    survey.texel[0] = ground->size[0] / (float)map->width;
    survey.texel[1] = ground->size[1] / (float)map->height;
    survey.heights = heights;
    parallel_for(map->height, 16, sample_heights, &survey);
    parallel_for(map->height, 16, survey_rows, &survey);
    return true;
}

bool daylight_map(const Ground *ground, const float sun[3], Daylight kind, Image *map,
                  Error *error) {
    g_auto(Image) occlusion = {0};
    const bool adds_both = kind == DAYLIGHT_ON_LIT || kind == DAYLIGHT_ON_UNLIT;
    Survey survey = {.ground = ground, .kind = kind, .occlusion = adds_both ? &occlusion : NULL};
    glm_vec3_normalize_to((float *)sun, survey.sun);
    return (!adds_both ||
            make_map((Survey){.ground = ground, .kind = DAYLIGHT_OCCLUSION}, &occlusion, error)) &&
           make_map(survey, map, error);
}

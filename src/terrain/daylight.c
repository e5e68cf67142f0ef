#include "terrain/daylight.h"

#include "os/parallel.h"
#include "shaders/blends.h"
#include "terrain/texels.h"

#include <cglm/cglm.h>

// The shadows get up to two texels for each cell. Occlusion is soft, and has half as many each way.
enum { LEAST_SIDE = 256, MOST_SIDE = 1024, BEARINGS = 12 };

// Half the angle over which a shadow's edge fades: three times the real sun's, to hide the texels.
#define PENUMBRA_RADIANS 0.015F

typedef struct Survey {
    const Ground *ground;
    vec3 sun;
    Daylight kind;
    Image *map;
    const Image *occlusion;
} Survey;

// A place on the ground, in cells.
typedef struct Standpoint {
    float column, row, height;
    vec2 rise; // for each metre along X and Z
} Standpoint;

static float height_at(const Ground *ground, float column, float row) {
    const uint32_t left = MIN((uint32_t)column, ground->cells[0] - 1);
    const uint32_t top = MIN((uint32_t)row, ground->cells[1] - 1);
    const float *above = ground->heights + ground_corner_index(ground, left, top);
    const float *below = above + ground->cells[0] + 1, across = column - (float)left;
    return glm_lerp(glm_lerp(above[0], above[1], across), glm_lerp(below[0], below[1], across),
                    row - (float)top);
}

static Standpoint standpoint_at(const Survey *survey, size_t x, size_t y) {
    const Ground *ground = survey->ground;
    const float columns = (float)ground->cells[0], rows = (float)ground->cells[1];
    const float column = ((float)x + 0.5F) / (float)survey->map->width * columns;
    const float row = ((float)y + 0.5F) / (float)survey->map->height * rows;
    const float left = MAX(column - 1, 0), right = MIN(column + 1, columns);
    const float top = MAX(row - 1, 0), bottom = MIN(row + 1, rows);
    return (Standpoint){column,
                        row,
                        height_at(ground, column, row),
                        {(height_at(ground, right, row) - height_at(ground, left, row)) /
                             (right - left) * columns / ground->size[0],
                         (height_at(ground, column, bottom) - height_at(ground, column, top)) /
                             (bottom - top) * rows / ground->size[1]}};
}

// The rise over run of the highest ground along a level unit vector, or `least` if that is more.
// Each step is `growth` times as far out as the last, and a cell further at least.
static float horizon(const Ground *ground, const Standpoint *from, const vec2 bearing, float least,
                     float growth) {
    const float columns = (float)ground->cells[0], rows = (float)ground->cells[1];
    const float across = bearing[0] * columns / ground->size[0],
                down = bearing[1] * rows / ground->size[1];
    const float cell = 1 / MAX(fabsf(across), fabsf(down)),
                headroom = ground->highest - from->height;
    float steepest = least, metres = cell;
    while (metres * steepest < headroom) {
        const float column = from->column + across * metres, row = from->row + down * metres;
        if (column < 0 || column > columns || row < 0 || row > rows) {
            break;
        }
        const float rise = (height_at(ground, column, row) - from->height) / metres;
        steepest = MAX(steepest, rise);
        metres = MAX(metres + cell, metres * growth);
    }
    return steepest;
}

// The sky's light on a surface falls with the squared cosine of how far the horizon stands over it.
static float sky_in_sight(const Ground *ground, const Standpoint *from, vec2 bearings[BEARINGS]) {
    float sum = 0;
    for (size_t i = 0; i < BEARINGS; i++) {
        const float own = from->rise[0] * bearings[i][0] + from->rise[1] * bearings[i][1];
        const float growth =
            1.35F + 0.025F * (float)i; // the same steps all round would show as bands
        const double seen = horizon(ground, from, bearings[i], own, growth), along = 1 + seen * own;
        sum += along > 0 ? (float)(along * along / (1 + seen * seen) / (1 + (double)own * own)) : 0;
    }
    return sum / BEARINGS;
}

static float sun_in_sight(const Survey *survey, const Standpoint *from) {
    const float level = hypotf(survey->sun[0], survey->sun[2]);
    const float elevation = atan2f(survey->sun[1], level);
    if (level < PENUMBRA_RADIANS) {
        return elevation > 0 ? 1 : 0;
    }
    const vec2 bearing = {survey->sun[0] / level, survey->sun[2] / level};
    const float own = from->rise[0] * bearing[0] + from->rise[1] * bearing[1];
    const float least = MAX(tanf(elevation - PENUMBRA_RADIANS), own);
    return glm_smoothstep(-PENUMBRA_RADIANS, PENUMBRA_RADIANS,
                          elevation - atanf(horizon(survey->ground, from, bearing, least, 1.04F)));
}

static float light_at(const Survey *survey, const Standpoint *from, size_t x, size_t y) {
    const Image *map = survey->map, *coarse = survey->occlusion;
    const float sky = texel_sample(coarse, ((double)x + 0.5) * coarse->width / map->width - 0.5,
                                   ((double)y + 0.5) * coarse->height / map->height - 0.5)
                          .c[0];
    vec3 normal = {-from->rise[0], 1, -from->rise[1]};
    glm_vec3_normalize(normal);
    const float facing = glm_vec3_dot(normal, (float *)survey->sun);
    const float sun = (1 - AMBIENT) * MAX(facing, 0);
    const float light = (sun > 0 ? sun * sun_in_sight(survey, from) : 0) + AMBIENT * sky;
    return survey->kind == DAYLIGHT_ON_LIT ? light / (sun + AMBIENT) : light;
}

static void survey_rows(void *context, size_t begin, size_t end) {
    const Survey *survey = context;
    vec2 bearings[BEARINGS];
    for (size_t i = 0; i < BEARINGS; i++) {
        const float angle = ((float)i + 0.5F) * 2 * GLM_PIf / BEARINGS;
        glm_vec2_copy((vec2){cosf(angle), sinf(angle)}, bearings[i]);
    }
    for (size_t y = begin; y < end; y++) {
        for (size_t x = 0; x < survey->map->width; x++) {
            const Standpoint from = standpoint_at(survey, x, y);
            const float grey = survey->kind == DAYLIGHT_OCCLUSION
                                   ? sky_in_sight(survey->ground, &from, bearings)
                               : survey->kind == DAYLIGHT_SHADOW ? sun_in_sight(survey, &from)
                                                                 : light_at(survey, &from, x, y);
            texel_store(FORMAT_RGBA16, survey->map->data[0], y * survey->map->width + x,
                        (Texel){{grey, grey, grey, 1}});
        }
    }
}

static bool make_map(Survey survey, Error *error) {
    const uint32_t *cells = survey.ground->cells,
                   coarseness = survey.kind == DAYLIGHT_OCCLUSION ? 2 : 1;
    *survey.map = (Image){
        .width = CLAMP(2 * cells[0], (uint32_t)LEAST_SIDE, (uint32_t)MOST_SIDE) / coarseness,
        .height = CLAMP(2 * cells[1], (uint32_t)LEAST_SIDE, (uint32_t)MOST_SIDE) / coarseness,
        .format = FORMAT_RGBA16,
        .color_space = COLOR_SPACE_LINEAR};
    if (!image_allocate(survey.map, error)) {
        return false;
    }
    parallel_for(survey.map->height, 8, survey_rows, &survey);
    return true;
}

bool daylight_map(const Ground *ground, const float sun[3], Daylight kind, Image *map,
                  Error *error) {
    g_auto(Image) occlusion = {0};
    Survey survey = {.ground = ground, .kind = kind, .map = map, .occlusion = &occlusion};
    glm_vec3_normalize_to((float *)sun, survey.sun);
    const bool adds_both = kind == DAYLIGHT_ON_LIT || kind == DAYLIGHT_ON_UNLIT;
    return (!adds_both ||
            make_map((Survey){.ground = ground, .kind = DAYLIGHT_OCCLUSION, .map = &occlusion},
                     error)) &&
           make_map(survey, error);
}

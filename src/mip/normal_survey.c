#include "mip/normal_survey.h"

enum {
    SMALLEST_SIDE = 8,
    FIRST_SPOTS = 64, // enough to turn most pictures away
    FEWEST_SPOTS = 512,
    MOST_SPOTS = 4096,
};

typedef struct Sums {
    double count, empty, x, y, length, off_unit, backward;
    Products xy;
    double quadrants[4][3]; // x, y and count
} Sums;

static void add_normal(Sums *sums, Normal normal, size_t quadrant) {
    const double length = sqrtf(normal.x * normal.x + normal.y * normal.y + normal.z * normal.z);
    sums->count++;
    sums->x += normal.x;
    sums->y += normal.y;
    sums->length += length;
    sums->off_unit += fabs(length - 1) > NORMAL_LENGTH_TOLERANCE;
    sums->backward += normal.z < 0;
    products_add(&sums->xy, normal.x, normal.y);
    sums->quadrants[quadrant][0] += normal.x;
    sums->quadrants[quadrant][1] += normal.y;
    sums->quadrants[quadrant][2]++;
}

static bool is_hopeless(const Sums *sums) {
    return sums->backward > 0.25 * FIRST_SPOTS + 0.03 * sums->count || sums->count == 0;
}

static Sums sum_normals(const NormalReading *reading) {
    const Image *image = reading->image;
    const uint64_t texels = (uint64_t)image->width * image->height;
    const uint32_t spots = (uint32_t)MIN(CLAMP(texels / 128, FEWEST_SPOTS, MOST_SPOTS), texels);
    Sums sums = {0};
    for (uint32_t i = 0; i < spots && (i < FIRST_SPOTS || !is_hopeless(&sums)); i++) {
        const TexelPlace spot = scattered_spot(i, image->width, image->height);
        const Normal normal = normal_at(reading, spot.x, spot.y);
        sums.empty += !normal.present;
        if (normal.present) {
            add_normal(&sums, normal,
                       (2 * spot.y >= image->height) * 2U + (2 * spot.x >= image->width));
        }
    }
    return sums;
}

// Bumps lean every way in each part of the image; a colour gradient does not.
static bool is_level_everywhere(const Sums *sums) {
    bool level = true;
    for (size_t i = 0; i < 4; i++) {
        const double *quadrant = sums->quadrants[i];
        level = level && hypot(quadrant[0], quadrant[1]) <= 0.15 * quadrant[2];
    }
    return level;
}

// In a picture, red and green rise and fall together with the light.
static bool leans_freely(const Sums *sums) {
    const Products spread = {sums->xy.aa - sums->x * sums->x / sums->count,
                             sums->xy.bb - sums->y * sums->y / sums->count,
                             sums->xy.ab - sums->x * sums->y / sums->count};
    return fabs(products_correlation(spread)) < 0.6 &&
           spread.aa + spread.bb > 0.02 * 0.02 * sums->count;
}

static NormalSurvey survey_reading(const NormalReading *reading) {
    const Sums sums = sum_normals(reading);
    if (sums.count < 0.05 * sums.empty) {
        return (NormalSurvey){0};
    }
    const double sideways = hypot(sums.x, sums.y);
    NormalSurvey survey = {.mean_length = sums.length / sums.count,
                           .off_unit = sums.off_unit / sums.count,
                           .lean = sideways / sums.length,
                           .faces_out =
                               sideways < 0.2 * sums.length && sums.backward < 0.03 * sums.count,
                           .has_bumps = leans_freely(&sums)};
    // The freer the reading, the more it has to prove.
    const bool is_free = !reading->stores_z || reading->undoing != UNDO_NOTHING;
    const bool is_worth_polling =
        reading->undoing == UNDO_NOTHING
            ? sums.backward < 0.15 * sums.count && sideways < 0.4 * sums.length
            : survey.faces_out && survey.off_unit <= NORMALS_MOST_OFF_UNIT && survey.has_bumps;
    if (!is_worth_polling || MIN(reading->image->width, reading->image->height) < SMALLEST_SIDE) {
        return survey;
    }
    survey.integrability = slopes_integrability(reading);
    const bool is_surface = fabs(survey.integrability) >= SURE_INTEGRABILITY;
    const bool is_unit = survey.off_unit < 0.05;
    const bool is_proven =
        is_free ? survey.off_unit <= NORMALS_MOST_OFF_UNIT && survey.has_bumps && is_surface
                : is_unit || (survey.has_bumps && (is_surface || is_level_everywhere(&sums)));
    survey.is_normal_map = survey.faces_out && is_proven;
    survey.has_bumps |= is_unit && is_surface;
    return survey;
}

NormalSurvey survey_normals_in(const Image *image, const char *layout) {
    NormalReading reading = normal_reading(image, layout, UNDO_NOTHING);
    NormalSurvey survey = survey_reading(&reading);
    for (Undoing undoing = UNDO_SRGB_ENCODING;
         undoing < UNDO_COUNT && reading.stores_z && !survey.is_normal_map; undoing++) {
        reading = normal_reading(image, layout, undoing);
        const NormalSurvey curved = survey_reading(&reading);
        // A curve moves the middle of red and green alike, so all normals lean one way.
        const bool is_levelled = curved.mean_length > 0.8 && curved.off_unit < 0.45 &&
                                 curved.lean < 0.12 && survey.lean > 0.25;
        if (curved.is_normal_map || is_levelled) {
            survey.is_normal_map = survey.has_bumps = curved.is_normal_map;
            survey.undoing = undoing;
            survey.integrability = curved.integrability;
        }
    }
    return survey;
}

const char *usual_normal_layout(const Image *image) {
    return image_channel_is_empty(image, 2) ? "rg0" : "rgb";
}

NormalSurvey survey_normals(const Image *image) {
    return survey_normals_in(image, usual_normal_layout(image));
}

bool survey_finds_green_down(const NormalSurvey *survey) {
    return survey->is_normal_map && survey->integrability <= -SURE_INTEGRABILITY;
}

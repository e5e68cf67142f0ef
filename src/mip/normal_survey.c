#include "mip/normal_survey.h"

#include "image/srgb.h"
#include "mip/texel.h"

enum {
    SMALLEST_SIDE = 8,
    MOST_ROWS = 256,  // a larger image is sampled
    COARSE_BLOCK = 4, // texels that are averaged, to see past JPEG's and BC1's noise
};

static const double SURE_INTEGRABILITY = 0.3;
static const double STEEPEST_Z = 0.2; // slopes are unreliable past this

// One way to take an image for normals.
typedef struct Reading {
    const Image *image;
    bool stores_z;
    float (*curve)(float stored); // or NULL
} Reading;

typedef struct Normal {
    double x, y, z;
    bool present; // not the empty space of an atlas
} Normal;

// Sums for the correlation of two quantities about 0.
typedef struct Products {
    double aa, bb, ab;
} Products;

typedef struct Sums {
    double count, x, y, length, off_unit, backward;
    Products xy;
    double quadrants[4][3]; // x, y and count
} Sums;

static void add_product(Products *products, double a, double b) {
    products->aa += a * a;
    products->bb += b * b;
    products->ab += a * b;
}

static double correlation(Products products) {
    return products.aa * products.bb > 0 ? products.ab / sqrt(products.aa * products.bb) : 0;
}

static Normal normal_at(const Reading *reading, uint32_t x, uint32_t y) {
    const Image *image = reading->image;
    Texel texel = texel_load(image->format, image->data[0], (size_t)y * image->width + x);
    for (size_t c = 0; reading->curve && c < ALPHA; c++) {
        texel.c[c] = reading->curve(texel.c[c]);
    }
    Normal normal = {2.0 * texel.c[0] - 1, 2.0 * texel.c[1] - 1, 2.0 * texel.c[2] - 1,
                     texel.c[ALPHA] > 0 && texel.c[0] + texel.c[1] + texel.c[2] > 0};
    if (!reading->stores_z) {
        normal.z = sqrt(fmax(0, 1 - normal.x * normal.x - normal.y * normal.y));
    }
    return normal;
}

// The mean rise to the right and downwards over a square block, read green up.
static bool block_slope(const Reading *reading, uint32_t x, uint32_t y, uint32_t side,
                        double slope[2]) {
    slope[0] = slope[1] = 0;
    for (uint32_t i = 0; i < side * side; i++) {
        const Normal normal = normal_at(reading, x + i % side, y + i / side);
        if (!normal.present || normal.z < STEEPEST_Z) {
            return false;
        }
        slope[0] -= normal.x / normal.z / (side * side);
        slope[1] += normal.y / normal.z / (side * side);
    }
    return true;
}

// The slopes of any surface obey d(dh/dx)/dy = d(dh/dy)/dx. Flipping green flips one side of that,
// so the two sides' correlation, over cells of 2 x 2 blocks, tells which way green points.
static double integrability(const Reading *reading, uint32_t block) {
    const Image *image = reading->image;
    const uint32_t stride = MAX(sampling_stride(image->height, MOST_ROWS / block), block);
    Products sides = {0};
    double votes = 0;
    for (uint32_t y = 0; y + 2 * block <= image->height; y += stride) {
        for (uint32_t x = 0; x + 2 * block <= image->width; x += stride) {
            double slopes[4][2];
            bool usable = true;
            for (uint32_t i = 0; usable && i < 4; i++) {
                usable =
                    block_slope(reading, x + i % 2 * block, y + i / 2 * block, block, slopes[i]);
            }
            if (!usable) {
                continue;
            }
            const double a = slopes[2][0] + slopes[3][0] - slopes[0][0] - slopes[1][0];
            const double b = slopes[1][1] + slopes[3][1] - slopes[0][1] - slopes[2][1];
            // Otherwise a few creases would outvote the rest, and rounding would vote at all.
            const double size = sqrt(a * a + b * b);
            const double weight = 1 / (size + 0.1);
            add_product(&sides, a * weight, b * weight);
            votes += size * weight;
        }
    }
    // By chance alone, the correlation of n cells strays by about 1 / sqrt(n).
    const double agreement = correlation(sides);
    return fabs(agreement) * sqrt(votes) > 4 ? agreement : 0;
}

static void add_normal(Sums *sums, Normal normal, size_t quadrant) {
    const double length = sqrt(normal.x * normal.x + normal.y * normal.y + normal.z * normal.z);
    sums->count++;
    sums->x += normal.x;
    sums->y += normal.y;
    sums->length += length;
    sums->off_unit += fabs(length - 1) > NORMAL_LENGTH_TOLERANCE;
    sums->backward += normal.z < 0;
    add_product(&sums->xy, normal.x, normal.y);
    sums->quadrants[quadrant][0] += normal.x;
    sums->quadrants[quadrant][1] += normal.y;
    sums->quadrants[quadrant][2]++;
}

static Sums sum_normals(const Reading *reading) {
    const Image *image = reading->image;
    const uint32_t stride = sampling_stride(image->height, MOST_ROWS);
    Sums sums = {0};
    for (uint32_t y = 0; y < image->height; y += stride) {
        for (uint32_t x = 0; x < image->width; x += stride) {
            const Normal normal = normal_at(reading, x, y);
            if (normal.present) {
                add_normal(&sums, normal, 2 * y / image->height * 2 + 2 * x / image->width);
            }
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
    return fabs(correlation(spread)) < 0.6 && spread.aa + spread.bb > 0.02 * 0.02 * sums->count;
}

static NormalSurvey survey_reading(const Reading *reading) {
    const Sums sums = sum_normals(reading);
    if (sums.count == 0) {
        return (NormalSurvey){0};
    }
    NormalSurvey survey = {.mean_length = sums.length / sums.count,
                           .off_unit = sums.off_unit / sums.count};
    const bool faces_out =
        hypot(sums.x, sums.y) < 0.2 * sums.length && sums.backward < 0.03 * sums.count;
    if (!faces_out || MIN(reading->image->width, reading->image->height) < SMALLEST_SIDE) {
        return survey;
    }
    const double fine = integrability(reading, 1);
    const double coarse = integrability(reading, COARSE_BLOCK);
    survey.integrability = fabs(fine) > fabs(coarse) ? fine : coarse;

    const bool is_surface = fabs(survey.integrability) >= SURE_INTEGRABILITY;
    const bool is_unit = survey.off_unit < 0.05;
    // The freer the reading, the more it has to prove.
    if (!reading->stores_z || reading->curve) {
        survey.is_normal_map =
            survey.off_unit <= NORMALS_MOST_OFF_UNIT && leans_freely(&sums) && is_surface;
    } else {
        survey.is_normal_map =
            is_unit || (leans_freely(&sums) && (is_surface || is_level_everywhere(&sums)));
    }
    return survey;
}

NormalSurvey survey_normals(const Image *image) {
    static float (*const CURVES[])(float) = {srgb_to_linear, linear_to_srgb};
    Reading reading = {.image = image, .stores_z = !image_channel_is_empty(image, 2)};
    NormalSurvey survey = survey_reading(&reading);
    for (size_t i = 0; i < G_N_ELEMENTS(CURVES) && reading.stores_z && !survey.is_normal_map; i++) {
        reading.curve = CURVES[i];
        const NormalSurvey curved = survey_reading(&reading);
        if (curved.is_normal_map) {
            survey.is_normal_map = survey.is_curved = true;
            survey.integrability = curved.integrability;
        }
    }
    return survey;
}

bool survey_finds_green_down(const NormalSurvey *survey) {
    return survey->is_normal_map && survey->integrability <= -SURE_INTEGRABILITY;
}

// normal-length and normal-green, and how a normal map is known by its content.
#include "check/rules.h"

enum {
    SMALLEST_SIDE = 8,
    MOST_ROWS = 512, // a larger image is sampled
};

static const double LENGTH_TOLERANCE = 0.1; // wider than JPEG or BC1 strays
static const double MOST_OFF_UNIT = 0.2;
static const double SURE_INTEGRABILITY = 0.3;
static const double STEEPEST_Z = 0.2; // slopes are unreliable past this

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
    Products curl;
    double cells;
} Sums;

static void add_product(Products *products, double a, double b) {
    products->aa += a * a;
    products->bb += b * b;
    products->ab += a * b;
}

static double correlation(Products products) {
    return products.aa * products.bb > 0 ? products.ab / sqrt(products.aa * products.bb) : 0;
}

static Normal normal_at(const Image *image, bool stores_z, uint32_t x, uint32_t y) {
    const Texel texel = texel_load(image->format, image->data[0], (size_t)y * image->width + x);
    Normal normal = {2.0 * texel.c[0] - 1, 2.0 * texel.c[1] - 1, 2.0 * texel.c[2] - 1,
                     texel.c[ALPHA] > 0 && texel.c[0] + texel.c[1] + texel.c[2] > 0};
    if (!stores_z) {
        normal.z = sqrt(fmax(0, 1 - normal.x * normal.x - normal.y * normal.y));
    }
    return normal;
}

// The slopes of any surface obey d(dh/dx)/dy = d(dh/dy)/dx. Flipping green flips one side of that,
// so the two sides' correlation over 2 x 2 cells tells which way green points.
static void add_cell(Sums *sums, const Normal corners[4]) {
    double across[4];
    double down[4];
    for (size_t i = 0; i < 4; i++) {
        if (!corners[i].present || corners[i].z < STEEPEST_Z) {
            return;
        }
        across[i] = -corners[i].x / corners[i].z;
        down[i] = corners[i].y / corners[i].z;
    }
    const double a = across[2] + across[3] - across[0] - across[1];
    const double b = down[1] + down[3] - down[0] - down[2];
    // Otherwise a few creases would outvote the rest, and rounding would vote at all.
    const double size = hypot(a, b);
    const double weight = 1 / (size + 0.1);
    add_product(&sums->curl, a * weight, b * weight);
    sums->cells += size * weight;
}

static void add_normal(Sums *sums, Normal normal, size_t quadrant) {
    const double length = sqrt(normal.x * normal.x + normal.y * normal.y + normal.z * normal.z);
    sums->count++;
    sums->x += normal.x;
    sums->y += normal.y;
    sums->length += length;
    sums->off_unit += fabs(length - 1) > LENGTH_TOLERANCE;
    sums->backward += normal.z < 0;
    add_product(&sums->xy, normal.x, normal.y);
    sums->quadrants[quadrant][0] += normal.x;
    sums->quadrants[quadrant][1] += normal.y;
    sums->quadrants[quadrant][2]++;
}

static Sums sum_normals(const Image *image, bool stores_z) {
    Sums sums = {0};
    // An odd stride doesn't fall in step with patterns or compression blocks.
    const uint32_t stride = image->height / MOST_ROWS | 1;
    for (uint32_t y = 0; y + 1 < image->height; y += stride) {
        for (uint32_t x = 0; x + 1 < image->width; x += stride) {
            Normal corners[4];
            for (uint32_t i = 0; i < 4; i++) {
                corners[i] = normal_at(image, stores_z, x + i % 2, y + i / 2);
            }
            if (corners[0].present) {
                add_normal(&sums, corners[0], 2 * y / image->height * 2 + 2 * x / image->width);
                add_cell(&sums, corners);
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

NormalSurvey survey_normals(const Image *image) {
    NormalSurvey survey = {.stores_z = !image_channel_is_empty(image, 2)};
    const Sums sums = sum_normals(image, survey.stores_z);
    if (MIN(image->width, image->height) < SMALLEST_SIDE || sums.count == 0) {
        return survey;
    }
    survey.mean_length = sums.length / sums.count;
    survey.off_unit = sums.off_unit / sums.count;
    // By chance alone, the correlation of n cells strays by about 1 / sqrt(n).
    const double curl = correlation(sums.curl);
    survey.integrability = fabs(curl) * sqrt(sums.cells) > 4 ? curl : 0;

    const bool faces_out =
        hypot(sums.x, sums.y) < 0.2 * sums.length && sums.backward < 0.03 * sums.count;
    const bool is_surface = fabs(survey.integrability) >= SURE_INTEGRABILITY;
    const Products spread = {sums.xy.aa - sums.x * sums.x / sums.count,
                             sums.xy.bb - sums.y * sums.y / sums.count,
                             sums.xy.ab - sums.x * sums.y / sums.count};
    // In a picture, red and green rise and fall together with the light.
    const bool leans_freely =
        fabs(correlation(spread)) < 0.6 && spread.aa + spread.bb > 0.02 * 0.02 * sums.count;
    const bool is_unit = survey.off_unit < 0.05;
    if (survey.stores_z) {
        survey.is_normal_map =
            faces_out && (is_unit || (leans_freely && (is_surface || is_level_everywhere(&sums))));
    } else {
        survey.is_normal_map = faces_out && is_unit && leans_freely && is_surface;
    }
    return survey;
}

bool find_normal_length(const Subject *subject, Finding *finding) {
    const NormalSurvey *normals = &subject->normals;
    if (!normals->is_normal_map || normals->off_unit <= MOST_OFF_UNIT) {
        return false;
    }
    finding->message = g_strdup_printf(
        "%.0f%% of the normals are more than %g from unit length (the mean is %.2f); export the "
        "map again without colour adjustments, or normalise it in the shader",
        100 * normals->off_unit, LENGTH_TOLERANCE, normals->mean_length);
    finding_add_figure(finding, "mean_length", normals->mean_length);
    finding_add_figure(finding, "share", normals->off_unit);
    return true;
}

bool find_normal_green(const Subject *subject, Finding *finding) {
    const NormalSurvey *normals = &subject->normals;
    if (!normals->is_normal_map || normals->integrability > -SURE_INTEGRABILITY) {
        return false;
    }
    finding->message = g_strdup_printf(
        "green likely points down, as in DirectX: read green up, the slopes agree with a real "
        "surface by %.2f on a scale of -1 to 1; invert the green channel, or read it as green down",
        normals->integrability);
    g_autofree char *path = quoted_path(subject);
    finding->command =
        g_strdup_printf("mipwalk --shape sphere --normal-map %s --normal-green down", path);
    finding_add_figure(finding, "integrability", normals->integrability);
    return true;
}

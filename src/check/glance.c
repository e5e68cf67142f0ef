#include "check/glance.h"

#include "mip/cube.h"
#include "prepare/normals.h"

static const double GREY_CHROMA = 4, PICTURE_CHROMA = 12, VIVID_CHROMA = 48; // of 255
static const double PICTURE_CORRELATION = 0.6;

static double channels_correlation(const Glance *glance, size_t first, size_t second) {
    double means[2] = {0};
    for (const Shown *texel = glance->texels; texel < glance->texels + GLANCE_SPOTS; texel++) {
        means[0] += texel->c[first] / (double)GLANCE_SPOTS;
        means[1] += texel->c[second] / (double)GLANCE_SPOTS;
    }
    Products products = {0};
    for (const Shown *texel = glance->texels; texel < glance->texels + GLANCE_SPOTS; texel++) {
        products_add(&products, texel->c[first] - means[0], texel->c[second] - means[1]);
    }
    return products_correlation(products);
}

static bool is_lavender(const Glance *glance) {
    int32_t sums[3] = {0}, count = 0, blue = 0;
    for (const Shown *texel = glance->texels; texel < glance->texels + GLANCE_SPOTS; texel++) {
        if (shown_chroma(*texel) > PICTURE_CHROMA) {
            for (size_t c = 0; c < ALPHA; c++) {
                sums[c] += texel->c[c];
            }
            blue += texel->c[2] >= 128 && texel->c[2] > shown_darkest(*texel);
            count++;
        }
    }
    // In a blue picture, green lies well above red.
    return count > 0 && blue >= 0.75 * count && sums[2] > 170 * count && sums[0] > 40 * count &&
           sums[1] - sums[0] < 20 * count && sums[2] > MAX(sums[0], sums[1]) + 12 * count;
}

void glance_at(const Image *image, Glance *glance) {
    int32_t chroma = 0, holes = 0;
    for (uint32_t i = 0; i < GLANCE_SPOTS; i++) {
        const TexelPlace spot = scattered_spot(i, image->width, image->height);
        const Shown texel = glance->texels[i] = shown_at(image, spot.x, spot.y);
        chroma += shown_chroma(texel);
        holes += texel.c[ALPHA] == 0;
    }
    glance->chroma = (double)chroma / GLANCE_SPOTS;
    glance->has_holes = holes > GLANCE_SPOTS / 50 && holes < GLANCE_SPOTS;
    glance->is_grey = glance->chroma < GREY_CHROMA ||
                      (image->origin.lacks_blue && image_channel_is_empty(image, 1));
    glance->is_lavender = is_lavender(glance);
    glance->is_picture = glance->chroma > PICTURE_CHROMA &&
                         channels_correlation(glance, 0, 1) > PICTURE_CORRELATION &&
                         channels_correlation(glance, 1, 2) > PICTURE_CORRELATION;
    g_strlcpy(glance->normal_layout, usual_normal_layout(image), sizeof glance->normal_layout);
    // A sky's face may be just as blue, and no cube map holds tangent-space normals.
    glance->normals =
        image->faces == 1 ? survey_normals_in(image, glance->normal_layout) : (NormalSurvey){0};
    // Some greys are of unit length too.
    glance->holds_unit_vectors = glance->normals.mean_length > 0 &&
                                 glance->normals.off_unit < 0.15 && glance->chroma > VIVID_CHROMA;
}

void glance_unpack_normals(const Image *image, PixelFormat stored, Glance *glance) {
    const char *swizzle =
        glance->normals.is_normal_map ? NULL : normals_swizzle_from(image, stored);
    if (!swizzle) {
        return;
    }
    NormalSurvey unpacked = survey_normals_in(image, swizzle);
    if (unpacked.faces_out) {
        // Any two channels that lie about the middle are of unit length, once Z is implied.
        unpacked.is_normal_map |= !glance->is_grey || unpacked.has_bumps;
        glance->normals = unpacked;
        g_strlcpy(glance->normal_layout, swizzle, sizeof glance->normal_layout);
    }
}

// How a table of `steps` to a side lies in an image.
typedef struct Table {
    const Image *image;
    uint32_t steps;
    uint32_t tiles_across; // 0 where the entries just follow each other, row after row
} Table;

static Shown entry_at(const Table *table, const uint32_t place[3]) {
    const uint32_t steps = table->steps, across = table->tiles_across, width = table->image->width;
    if (across == 0) {
        const uint32_t index = (place[2] * steps + place[1]) * steps + place[0];
        return shown_at(table->image, index % width, index / width);
    }
    return shown_at(table->image, place[2] % across * steps + place[0],
                    place[2] / across * steps + place[1]);
}

// The channel that changes most, and steadily, along one axis through the middle; -1 for none.
static int32_t channel_along(const Table *table, size_t axis) {
    enum { STOPS = 5, LEAST_RISE = 48, SLACK = 4 };
    Shown stops[STOPS];
    for (uint32_t i = 0; i < STOPS; i++) {
        uint32_t place[3] = {table->steps / 2, table->steps / 2, table->steps / 2};
        place[axis] = i * (table->steps - 1) / (STOPS - 1);
        stops[i] = entry_at(table, place);
    }
    const int32_t rise = shown_distance(stops[0], stops[STOPS - 1]);
    int32_t channel = 0;
    while (abs(stops[0].c[channel] - stops[STOPS - 1].c[channel]) != rise) {
        channel++;
    }
    int32_t travelled = 0;
    for (uint32_t i = 1; i < STOPS; i++) {
        travelled += abs(stops[i].c[channel] - stops[i - 1].c[channel]);
    }
    return rise >= LEAST_RISE && travelled <= rise + SLACK ? channel : -1;
}

static bool is_table(const Table *table) {
    uint32_t channels = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        const int32_t channel = channel_along(table, axis);
        channels |= channel < 0 ? 0 : 1U << channel;
    }
    return channels == 7;
}

bool looks_like_lut(const Image *image) {
    const uint64_t entries = (uint64_t)image->width * image->height * image->layers;
    const uint32_t steps = (uint32_t)lround(cbrt((double)entries));
    if (steps < 8 || (uint64_t)steps * steps * steps != entries || image->width % steps != 0 ||
        image->faces > 1) {
        return false;
    }
    return (image->height % steps == 0 && is_table(&(Table){image, steps, image->width / steps})) ||
           is_table(&(Table){image, steps, 0});
}

// The mean distance between texels of a row that lie half a turn apart.
static double row_contrast(const Image *image, uint32_t y) {
    enum { PAIRS = 32 };
    int32_t sum = 0;
    for (uint32_t i = 0; i < PAIRS; i++) {
        const uint32_t x = i * (image->width / 2) / PAIRS;
        sum += shown_distance(shown_at(image, x, y), shown_at(image, x + image->width / 2, y));
    }
    return (double)sum / PAIRS;
}

bool looks_like_panorama(const Image *image) {
    if (image->height < 16 || image->faces * image->layers > 1 || !has_panorama_shape(image)) {
        return false;
    }
    const uint32_t last = image->height - 1;
    const double poles = MAX(row_contrast(image, 0), row_contrast(image, last));
    const double middle = (row_contrast(image, last / 3) + row_contrast(image, last / 2) +
                           row_contrast(image, 2 * last / 3)) /
                          3;
    // A picture with a frame has even rows at its ends too, but they are alike.
    const int32_t between = shown_distance(shown_at(image, 0, 0), shown_at(image, 0, last));
    return poles < 0.35 * middle && between > 2 * poles + 4 &&
           shown_at(image, 0, 0).c[ALPHA] == UINT8_MAX;
}

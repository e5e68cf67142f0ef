#include "mip/texel.h"

#include "image/srgb.h"
#include "mip/taps.h"

bool image_channel_is_empty(const Image *image, size_t channel) {
    const size_t count = (size_t)image->width * image->height * image->faces * image->layers;
    for (size_t i = 0; i < count; i++) {
        if (channel_load(image->format, image->data[0], i, channel) != 0) {
            return false;
        }
    }
    return true;
}

bool image_is_grey(const Image *image) {
    const float tolerance = 12.0F / UINT8_MAX;
    const size_t count = image_texel_count(image, 0);
    for (size_t i = 0; i < count; i++) {
        const Texel texel = texel_load(image->format, image->data[0], i);
        if (fabsf(texel.c[0] - texel.c[1]) > tolerance ||
            fabsf(texel.c[0] - texel.c[2]) > tolerance) {
            return false;
        }
    }
    return true;
}

bool image_has_one_value(const Image *image) {
    return (image->origin.lacks_blue && image_channel_is_empty(image, 1)) || image_is_grey(image);
}

ValueRange image_value_range(const Image *image) {
    const size_t count = image->format == FORMAT_RGBA32F ? 4 * image_texel_count(image, 0) : 0;
    ValueRange range = {0, 1};
    for (size_t i = 0; i < count; i++) {
        const float value = ((const float *)image->data[0])[i];
        range.least = MIN(range.least, value);
        range.most = MAX(range.most, value);
    }
    return range;
}

Texel texel_to_linear(const Image *image, Texel stored) {
    if (image_is_srgb_color(image)) {
        const float *table = image->format == FORMAT_RGBA8 ? srgb8_to_linear_table() : NULL;
        for (size_t c = 0; c < ALPHA; c++) {
            stored.c[c] =
                table ? table[lrintf(stored.c[c] * UINT8_MAX)] : srgb_to_linear(stored.c[c]);
        }
    }
    return stored;
}

Texel texel_from_linear(const Image *image, Texel linear) {
    if (image_is_srgb_color(image)) {
        for (size_t c = 0; c < ALPHA; c++) {
            linear.c[c] = image->format == FORMAT_RGBA8
                              ? (float)linear_to_srgb8(linear.c[c]) / UINT8_MAX
                              : linear_to_srgb(linear.c[c]);
        }
    }
    return linear;
}

// The two texels on either side of a place along one axis.
typedef struct Neighbours {
    size_t indices[2];
    float weights[2];
} Neighbours;

static inline Neighbours neighbours_at(float place, uint32_t extent, Wrap wrap) {
    const float position = place * (float)extent - 0.5F;
    const int32_t first = (int32_t)(position + 1) - 1;
    const float share = position - (float)first;
    const bool is_inside = first >= 0 && first + 1 < (int32_t)extent;
    return (Neighbours){
        .indices = {is_inside ? (uint32_t)first : wrap_index(first, extent, wrap),
                    is_inside ? (uint32_t)first + 1 : wrap_index(first + 1, extent, wrap)},
        .weights = {1 - share, share}};
}

static inline void mix_corners(const Texel *const corners[4], Neighbours columns, Neighbours rows,
                               Texel *restrict mixed) {
    for (size_t c = 0; c < 4; c++) {
        const float upper =
            columns.weights[0] * corners[0]->c[c] + columns.weights[1] * corners[1]->c[c];
        const float lower =
            columns.weights[0] * corners[2]->c[c] + columns.weights[1] * corners[3]->c[c];
        mixed->c[c] = rows.weights[0] * upper + rows.weights[1] * lower;
    }
}

void texel_filtered(const Image *image, float u, float v, Wrap wrap_u, Wrap wrap_v, Texel *texel) {
    const Neighbours columns = neighbours_at(u, image->width, wrap_u);
    const Neighbours rows = neighbours_at(v, image->height, wrap_v);
    const size_t upper = rows.indices[0] * image->width, lower = rows.indices[1] * image->width;
    const size_t at[4] = {upper + columns.indices[0], upper + columns.indices[1],
                          lower + columns.indices[0], lower + columns.indices[1]};
    // An HDR sky has millions of texels to go, and nothing to convert.
    if (image->format == FORMAT_RGBA32F && !image_is_srgb_color(image)) {
        const Texel *all = (const Texel *)image->data[0];
        mix_corners((const Texel *[]){all + at[0], all + at[1], all + at[2], all + at[3]}, columns,
                    rows, texel);
        return;
    }
    Texel linear[4];
    for (size_t i = 0; i < 4; i++) {
        linear[i] = texel_to_linear(image, texel_load(image->format, image->data[0], at[i]));
    }
    mix_corners((const Texel *[]){linear, linear + 1, linear + 2, linear + 3}, columns, rows,
                texel);
    *texel = texel_from_linear(image, *texel);
}

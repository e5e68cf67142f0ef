#include "check/level_difference.h"

#include "check/shown.h"
#include "image/srgb.h"

#include <float.h>

enum {
    PATCH_SIDE = 8,
    FEWEST_PATCHES = 16,
    MOST_PATCHES = 64,
};

// Keeping coverage moves alpha a long way on purpose.
static const float ALPHA_LENIENCE = 10;

static inline Texel linear_at(const Image *image, const uint8_t *texels, size_t index,
                              const float *table) {
    if (image->format != FORMAT_RGBA8) {
        return texel_to_linear(image, texel_load(image->format, texels, index));
    }
    const uint8_t *bytes = texels + 4 * index;
    const float unit = 1.0F / UINT8_MAX;
    return table ? (Texel){{table[bytes[0]], table[bytes[1]], table[bytes[2]], bytes[3] * unit}}
                 : (Texel){{bytes[0] * unit, bytes[1] * unit, bytes[2] * unit, bytes[3] * unit}};
}

static float tent(int32_t offset, int32_t side) {
    return (float)(MIN(offset, side - 1 - offset)) + 0.5F;
}

static Texel patch_mean(const Image *image, uint32_t level, Rect patch, bool is_weighted) {
    const size_t width = level_extent(image->width, level);
    const float *table = image_is_srgb_color(image) ? srgb8_to_linear_table() : NULL;
    Texel mean = {0};
    float area = 0;
    for (int32_t y = 0; y < patch.height; y++) {
        const size_t row = (size_t)(patch.y + y) * width + (size_t)patch.x;
        for (int32_t x = 0; x < patch.width; x++) {
            const Texel texel = linear_at(image, image->data[level], row + (size_t)x, table);
            const float weight = tent(x, patch.width) * tent(y, patch.height);
            const float shown = weight * clamp_unit(texel.c[ALPHA]);
            for (size_t c = 0; c < ALPHA; c++) {
                mean.c[c] += (is_weighted ? shown : weight) * texel.c[c];
            }
            mean.c[ALPHA] += shown;
            area += weight;
        }
    }
    for (size_t c = 0; c < ALPHA; c++) {
        mean.c[c] /= is_weighted ? fmaxf(mean.c[ALPHA], FLT_MIN) : area;
    }
    mean.c[ALPHA] /= area;
    return texel_as_shown(image, texel_from_linear(image, mean));
}

// `due_level` is the same level or the one before, in which a patch is twice as wide.
static double patches_difference(const Image *stored, uint32_t level, const Image *due_image,
                                 uint32_t due_level, bool is_opacity) {
    const uint32_t width = level_extent(stored->width, level);
    const uint32_t height = level_extent(stored->height, level);
    const uint32_t across = MIN(width, PATCH_SIDE), down = MIN(height, PATCH_SIDE);
    const int32_t wider = (int32_t)MIN(level_extent(stored->width, due_level) / width, 2U);
    const int32_t higher = (int32_t)MIN(level_extent(stored->height, due_level) / height, 2U);
    const uint32_t fitting = width / across * (height / down);
    const uint32_t patches = due_level == level
                                 ? CLAMP(fitting / 32, FEWEST_PATCHES, MOST_PATCHES)
                                 : CLAMP(fitting / 256, FEWEST_PATCHES / 4, FEWEST_PATCHES);
    const bool is_weighted = is_opacity && !stored->premultiplied;
    double color = 0, alpha = 0, count = 0;
    double shown = is_opacity ? 0.5 : 0; // a few faint texels say little
    for (uint32_t i = 0; i < MIN(patches, fitting); i++, count++) {
        const TexelPlace corner = scattered_spot(i, width + 1 - across, height + 1 - down);
        const Rect patch = {(int32_t)corner.x, (int32_t)corner.y, (int32_t)across, (int32_t)down};
        const Rect due_patch = {patch.x * wider, patch.y * higher, patch.width * wider,
                                patch.height * higher};
        Texel own = patch_mean(stored, level, patch, is_weighted);
        const Texel due = patch_mean(due_image, due_level, due_patch, is_weighted);
        const float weight = is_opacity ? MIN(own.c[ALPHA], due.c[ALPHA]) : 1;
        alpha += fabsf(own.c[ALPHA] - due.c[ALPHA]);
        own.c[ALPHA] = due.c[ALPHA];
        color += weight * texel_distance(own, due);
        shown += weight;
    }
    return UINT8_MAX * MAX(color / shown, alpha / count / ALPHA_LENIENCE);
}

double level_difference(const Image *stored, const Image *rebuilt, uint32_t level,
                        bool is_opacity) {
    return patches_difference(stored, level, rebuilt, level, is_opacity);
}

double level_step(const Image *stored, uint32_t level, bool is_opacity) {
    return patches_difference(stored, level, stored, level - 1, is_opacity);
}

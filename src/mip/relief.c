#include "mip/relief.h"

#include "mip/resize.h"
#include "mip/texel.h"
#include "os/parallel.h"

enum { TEXELS_PER_TASK = 1 << 15 };

typedef struct ReliefParts {
    const Image *normals, *heights;
    float green_sign;
    ValueRange range; // of the heights, which floats may widen
    Image *relief;
} ReliefParts;

static void pack_normal(const ReliefParts *parts, size_t index, uint8_t *out) {
    const Image *normals = parts->normals;
    const Texel stored = texel_load(normals->format, normals->data[0], index);
    const float blue = normals->origin.lacks_blue ? implied_blue(stored) : stored.c[2];
    const float x = 2 * clamp_unit(stored.c[0]) - 1, y = 2 * clamp_unit(stored.c[1]) - 1;
    const float z = MAX(2 * clamp_unit(blue) - 1, 1e-3F);
    const float scale = 127 / sqrtf(x * x + y * y + z * z);
    // Scaled a shade less, so that a flat normal comes to 128 whether it is stored as 127 or 128.
    out[0] = (uint8_t)(128.5F + x * scale * 0.9995F);
    out[1] = (uint8_t)(128.5F + y * scale * 0.9995F * parts->green_sign);
}

static void pack_height(const ReliefParts *parts, size_t index, uint8_t *out) {
    const Image *heights = parts->heights;
    const ValueRange range = parts->range;
    const float stored = channel_load(heights->format, heights->data[0], index, 0);
    out[2] = (uint8_t)(0.5F + UINT8_MAX * (stored - range.least) / (range.most - range.least));
    const float centred = 2 * (float)out[2] / UINT8_MAX - 1;
    out[3] = (uint8_t)(0.5F + UINT8_MAX * centred * centred);
}

static void pack_texels(void *context, size_t begin, size_t end) {
    const ReliefParts *parts = context;
    for (size_t i = begin; i < end; i++) {
        uint8_t *out = parts->relief->data[0] + 4 * i;
        memcpy(out, (const uint8_t[]){128, 128, 128, 0}, 4);
        if (parts->normals) {
            pack_normal(parts, i, out);
        }
        if (parts->heights) {
            pack_height(parts, i, out);
        }
    }
}

static bool fit(Image *map, const Image *relief, Error *error) {
    return !map || (map->width == relief->width && map->height == relief->height) ||
           image_resize(map, relief->width, relief->height, &(MipOptions){0}, error);
}

bool relief_create(Image *normals, bool is_green_down, Image *heights, Image *relief,
                   Error *error) {
    const Image *first = normals ? normals : heights, *second = heights ? heights : normals;
    g_assert(first && second);
    *relief = (Image){.width = MAX(first->width, second->width),
                      .height = MAX(first->height, second->height),
                      .format = FORMAT_RGBA8,
                      .color_space = COLOR_SPACE_LINEAR,
                      .usage = USAGE_DATA};
    if (!fit(normals, relief, error) || !fit(heights, relief, error) ||
        !image_allocate(relief, error)) {
        return false;
    }
    ReliefParts parts = {.normals = normals,
                         .heights = heights,
                         .green_sign = is_green_down ? -1 : 1,
                         .range = heights ? image_value_range(heights) : (ValueRange){0, 1},
                         .relief = relief};
    parallel_for(image_texel_count(relief, 0), TEXELS_PER_TASK, pack_texels, &parts);
    return true;
}

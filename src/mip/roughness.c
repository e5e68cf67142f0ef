#include "mip/roughness.h"

#include "image/convert.h"
#include "mip/chain.h"
#include "mip/texel.h"
#include "os/parallel.h"

enum { ROWS_PER_TASK = 32, TEXELS_PER_TASK = 1 << 15 };

// Level 0 of the result starts with a unit normal in RGB, and the roughness in alpha.
typedef struct Merging {
    const Image *normals, *roughness;
    RoughnessSource source;
    Wrap wrap_u, wrap_v;
    bool has_z;
    Image *result;
} Merging;

// The nearest texel, since a blend of normals has lost some of its bumps already.
static Texel normal_under(const Merging *job, size_t x, size_t y) {
    const Image *normals = job->normals;
    const size_t column = (2 * x + 1) * normals->width / (2 * (size_t)job->result->width);
    const size_t row = (2 * y + 1) * normals->height / (2 * (size_t)job->result->height);
    return texel_load(normals->format, normals->data[0], row * normals->width + column);
}

static float roughness_under(const Merging *job, size_t x, size_t y) {
    const Image *map = job->roughness, *result = job->result;
    if (map->width == result->width && map->height == result->height) {
        return channel_load(map->format, map->data[0], y * map->width + x, job->source.channel);
    }
    Texel texel;
    texel_filtered(map, ((float)x + 0.5F) / (float)result->width,
                   ((float)y + 0.5F) / (float)result->height, job->wrap_u, job->wrap_v, &texel);
    return texel.c[job->source.channel];
}

// As shaders/lighting.glsl and shaders/matter.glsl read them.
static Texel packed_texel(const Merging *job, uint32_t x, uint32_t y) {
    const RoughnessSource *source = &job->source;
    const Texel stored = normal_under(job, x, y);
    float right = 2 * stored.c[0] - 1, up = 2 * stored.c[1] - 1;
    const float z = job->has_z ? 2 * stored.c[2] - 1 : sqrtf(fmaxf(1 - right * right - up * up, 0));
    const float out = fmaxf(z, 1e-3F);
    right *= source->bump_strength;
    up *= source->bump_strength;
    const float scale = 0.5F / sqrtf(right * right + up * up + out * out);
    float mapped = job->roughness ? roughness_under(job, x, y) : 1;
    mapped = source->is_gloss ? 1 - source->gloss * mapped : mapped;
    return (Texel){
        {0.5F + right * scale, 0.5F + up * scale, 0.5F + out * scale, source->factor * mapped}};
}

static void pack_rows(void *context, size_t begin, size_t end) {
    const Merging *job = context;
    const Image *result = job->result;
    for (uint32_t y = (uint32_t)begin; y < end; y++) {
        for (uint32_t x = 0; x < result->width; x++) {
            texel_store(FORMAT_RGBA16, result->data[0], (size_t)y * result->width + x,
                        packed_texel(job, x, y));
        }
    }
}

// The more that unit normals differ, the shorter is their mean. Its length gives the variance of
// their slopes, and variances add: GGX's alpha squared is twice one. The answer goes in red.
static void widen(void *texels, size_t begin, size_t end) {
    const float rounding = 1e-4F; // of the squared length, in 16 bits
    for (size_t i = begin; i < end; i++) {
        const Texel mean = texel_load(FORMAT_RGBA16, texels, i);
        float squared = rounding;
        for (size_t c = 0; c < ALPHA; c++) {
            squared += (2 * mean.c[c] - 1) * (2 * mean.c[c] - 1);
        }
        const float variance = squared < 1 ? (1 - squared) / (sqrtf(squared) * (3 - squared)) : 0;
        const float alpha = mean.c[ALPHA] * mean.c[ALPHA];
        channel_store(FORMAT_RGBA16, texels, i, 0, sqrtf(sqrtf(alpha * alpha + 2 * variance)));
    }
}

bool roughness_with_bumps(const Image *normals, const Image *roughness, RoughnessSource source,
                          Wrap wrap_u, Wrap wrap_v, Image *result, Error *error) {
    *result = (Image){.width = MAX(normals->width, roughness ? roughness->width : 0),
                      .height = MAX(normals->height, roughness ? roughness->height : 0),
                      .format = FORMAT_RGBA16,
                      .color_space = COLOR_SPACE_LINEAR,
                      .usage = USAGE_DATA};
    if (!image_allocate(result, error)) {
        return false;
    }
    if (source.channel == IMAGE_ALL) {
        source.channel = roughness && image_is_translucent(roughness) ? ALPHA : 0;
    }
    Merging job = {.normals = normals,
                   .roughness = roughness,
                   .source = source,
                   .wrap_u = wrap_u,
                   .wrap_v = wrap_v,
                   .has_z = !image_channel_is_empty(normals, 2),
                   .result = result};
    parallel_for(result->height, ROWS_PER_TASK, pack_rows, &job);
    // A filter with negative lobes would give means that are longer than 1.
    const MipOptions box = {.wrap_u = wrap_u, .wrap_v = wrap_v};
    if (!mip_build_chain(result, &box, error)) {
        image_clear(result);
        return false;
    }
    for (uint32_t level = 0; level < result->levels; level++) {
        parallel_for(image_texel_count(result, level), TEXELS_PER_TASK, widen, result->data[level]);
    }
    image_drop_channels(result, 1);
    return true;
}

// The smallest level of `widened` that is no smaller than the map's `level`.
static uint32_t covering_level(const Image *widened, const Image *map, uint32_t level) {
    uint32_t found = level;
    while (found + 1 < widened->levels &&
           level_extent(widened->width, found + 1) >= level_extent(map->width, level) &&
           level_extent(widened->height, found + 1) >= level_extent(map->height, level)) {
        found++;
    }
    return found;
}

bool roughness_widen_mips(const Image *map, uint32_t channel, bool is_grey, const Image *normals,
                          Wrap wrap_u, Wrap wrap_v, Error *error) {
    const RoughnessSource source = {.channel = channel, .factor = 1, .bump_strength = 1};
    g_auto(Image) widened = {0};
    if (!roughness_with_bumps(normals, map, source, wrap_u, wrap_v, &widened, error)) {
        return false;
    }
    for (uint32_t level = 1; level < map->levels; level++) {
        const uint32_t from = covering_level(&widened, map, level);
        const size_t width = level_extent(map->width, level),
                     height = level_extent(map->height, level);
        const size_t from_width = level_extent(widened.width, from),
                     from_height = level_extent(widened.height, from);
        for (size_t i = 0; i < width * height; i++) {
            const size_t x = (2 * (i % width) + 1) * from_width / (2 * width);
            const size_t y = (2 * (i / width) + 1) * from_height / (2 * height);
            const float value =
                (float)((const uint16_t *)widened.data[from])[y * from_width + x] / UINT16_MAX;
            for (size_t c = is_grey ? 0 : channel; c < (is_grey ? ALPHA : channel + 1); c++) {
                channel_store(map->format, map->data[level], i, c, value);
            }
        }
    }
    return true;
}

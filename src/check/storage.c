#include "check/storage.h"

#include "check/cure.h"
#include "image/convert.h"

enum {
    BLOCK_SIDE = 4,
    // Levels are compared by the means of soft, overlapping patches, in which good filters don't
    // differ. This is how far apart those lie; each is twice as wide.
    PATCH_STEP = 4,
    MOST_PATCH_ROWS = 64, // a larger level is sampled
};

static const double VISIBLE_MISMATCH = 12;    // of 255
static const double COMPRESSED_MISMATCH = 25; // a block of many hues strays nearly this far
// In a level smaller than a patch, filters and block compression do make a difference.
static const double TINY_LEVEL_MISMATCH = 40;
// Keeping coverage moves alpha a long way on purpose.
static const float ALPHA_LENIENCE = 10;

// BC1, BC7, ETC2 with one bit of alpha and a palette take the same room without it, and GPUs have
// no plain format of three bytes.
static bool pays_for_alpha(const Image *image, PixelFormat format) {
    if (format_is_compressed(format)) {
        return format == FORMAT_BC2 || format == FORMAT_BC3 || format == FORMAT_ETC2_RGBA;
    }
    return !is_gpu_container(image) && !strstr(image->origin.format, "palette");
}

bool find_unused_alpha(const Specimen *specimen, Finding *finding) {
    const Image *image = &specimen->image;
    const PixelFormat format = specimen->file->format;
    const bool is_invisible = image_channel_is_empty(image, ALPHA);
    if (!specimen->file->has_alpha ||
        (!is_invisible && (!pays_for_alpha(image, format) || image_is_translucent(image)))) {
        return false;
    }
    const bool is_compressed = format_is_compressed(format);
    const double share = is_compressed ? 0.5 : 1.0 / format_info(format)->channels;
    finding->message =
        is_invisible
            ? g_strdup("alpha is 0 in every texel, so nothing shows; drop the channel")
            : g_strdup_printf("alpha is opaque in every texel, yet takes %.0f%% of the pixel data, "
                              "and an engine may blend for it; drop the channel",
                              100 * share);
    // BC7 and ASTC stay, since they take no less room without it.
    if (is_compressed && !is_invisible) {
        finding->command = cure_by_format(specimen, FORMAT_BC1);
    } else if (image->format == FORMAT_RGBA8 && format != FORMAT_BC7 && !format_is_astc(format)) {
        finding->command = cure_by_format(specimen, FORMAT_RGB8);
    } else {
        finding->command = cure_by_dropping_alpha(specimen);
    }
    finding_add_figure(finding, "alpha", !is_invisible);
    return true;
}

static float tent(uint32_t texel, uint32_t start) {
    return PATCH_STEP - fabsf((float)texel + 0.5F - (float)start - PATCH_STEP / 2.0F);
}

static Texel patch_mean(const Image *image, uint32_t level, uint32_t left, uint32_t top) {
    const uint32_t width = level_extent(image->width, level);
    const uint32_t overlap = PATCH_STEP / 2;
    const uint32_t right = MIN(left + PATCH_STEP + overlap, width);
    const uint32_t bottom = MIN(top + PATCH_STEP + overlap, level_extent(image->height, level));
    const bool is_weighted = image->usage == USAGE_COLOR && !image->premultiplied;
    Texel mean = {0};
    float area = 0;
    for (uint32_t y = top - MIN(top, overlap); y < bottom; y++) {
        for (uint32_t x = left - MIN(left, overlap); x < right; x++) {
            const Texel texel = texel_to_linear(
                image, texel_load(image->format, image->data[level], (size_t)y * width + x));
            const float weight = tent(x, left) * tent(y, top);
            const float alpha = clamp_unit(texel.c[ALPHA]);
            for (size_t c = 0; c < ALPHA; c++) {
                mean.c[c] += weight * (is_weighted ? alpha : 1) * texel.c[c];
            }
            mean.c[ALPHA] += weight * alpha;
            area += weight;
        }
    }
    for (size_t c = 0; c < ALPHA; c++) {
        mean.c[c] /= is_weighted ? fmaxf(mean.c[ALPHA], FLT_MIN) : area;
    }
    mean.c[ALPHA] /= area;
    return texel_as_shown(image, texel_from_linear(image, mean));
}

// Of 255: the mean over the patches that show, by their largest channel.
static double level_mismatch(const Specimen *specimen, uint32_t level) {
    const Image *image = &specimen->image;
    const uint32_t height = level_extent(image->height, level);
    const uint32_t step = PATCH_STEP * sampling_stride(height / PATCH_STEP, MOST_PATCH_ROWS);
    double color = 0;
    double shown = 1e-9;
    double alpha = 0;
    double patches = 0;
    for (uint32_t y = 0; y < height; y += step) {
        for (uint32_t x = 0; x < level_extent(image->width, level); x += step) {
            const Texel stored = patch_mean(image, level, x, y);
            const Texel rebuilt = patch_mean(&specimen->rebuilt, level, x, y);
            float difference = 0;
            for (size_t c = 0; c < ALPHA; c++) {
                difference = fmaxf(difference, fabsf(stored.c[c] - rebuilt.c[c]));
            }
            const float weight =
                image->usage == USAGE_COLOR ? MIN(stored.c[ALPHA], rebuilt.c[ALPHA]) : 1;
            color += weight * difference;
            shown += weight;
            alpha += fabsf(stored.c[ALPHA] - rebuilt.c[ALPHA]);
            patches++;
        }
    }
    return 255 * MAX(color / shown, alpha / patches / ALPHA_LENIENCE);
}

static bool is_in_blocks(const Specimen *specimen) {
    return format_is_compressed(specimen->file->format) || specimen->image.origin.is_basis;
}

bool find_mip_mismatch(const Specimen *specimen, Finding *finding) {
    const Image *image = &specimen->image;
    const double visible = is_in_blocks(specimen) ? COMPRESSED_MISMATCH : VISIBLE_MISMATCH;
    for (uint32_t level = 1; level < image->levels; level++) {
        const uint32_t width = level_extent(image->width, level);
        const uint32_t height = level_extent(image->height, level);
        const double mismatch = level_mismatch(specimen, level);
        if (mismatch < (MIN(width, height) < 2 * PATCH_STEP ? TINY_LEVEL_MISMATCH : visible)) {
            continue;
        }
        const bool may_be_data = image->usage == USAGE_COLOR && !image->origin.states_color_space &&
                                 specimen->options->usage < 0;
        finding->message = g_strdup_printf(
            "level %u (%u x %u) is %.0f of 255 away from level 0 scaled down: the mips are stale, "
            "or were not filtered in linear light; rebuild them%s",
            level, width, height, mismatch,
            may_be_data ? ", or check with --usage data if this is not colour" : "");
        finding->command = cure_by_new_mips(specimen);
        finding_add_figure(finding, "level", level);
        finding_add_figure(finding, "difference", mismatch);
        return true;
    }
    return false;
}

static uint32_t whole_blocks(uint32_t extent) {
    return (extent + BLOCK_SIDE - 1) / BLOCK_SIDE * BLOCK_SIDE;
}

bool find_block_size(const Specimen *specimen, Finding *finding) {
    const uint32_t width = specimen->image.width;
    const uint32_t height = specimen->image.height;
    const bool is_compressed = is_in_blocks(specimen);
    // Direct3D takes ASTC at no size, and ramps and plain colours are not worth compressing.
    if (format_is_astc(specimen->file->format) ||
        (width % BLOCK_SIDE == 0 && height % BLOCK_SIDE == 0) ||
        (!is_compressed && MIN(width, height) < BLOCK_SIDE)) {
        return false;
    }
    finding->message = g_strdup_printf(
        "%u x %u is not a whole number of 4 x 4 blocks, so Direct3D 11 %s; resize or pad it to %u "
        "x %u",
        width, height, is_compressed ? "refuses it" : "would refuse it once block-compressed",
        whole_blocks(width), whole_blocks(height));
    finding->command = cure_by_resizing(specimen);
    finding_add_figure(finding, "width", width);
    finding_add_figure(finding, "height", height);
    return true;
}

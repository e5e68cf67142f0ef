#include "prepare/for_gpu.h"

#include "base/limits.h"
#include "codec/blocks/block.h"
#include "image/convert.h"
#include "mip/chain.h"
#include "mip/normal_survey.h"
#include "prepare/pixels.h"
#include "prepare/storing.h"

uint32_t gpu_sharers(uint32_t count) {
    return count > 1 ? 1U << g_bit_storage(count - 1) : 1;
}

// A folder of photographs may hold far more than fits. Together they get half the budget.
uint64_t gpu_share(uint32_t sharers) {
    return sharers ? MAX(limits_budget() / 2 / sharers, 1U) : 0;
}

uint64_t gpu_bytes_of(Image image) {
    if (!format_is_compressed(image.format)) {
        const uint32_t channels = format_info(image.format)->channels;
        const bool is_uploaded_as_it_is = image.origin.fixes_levels && channels != 3;
        image.format =
            format_with(format_component(image.format), is_uploaded_as_it_is ? channels : 4);
        if (!image_has_own_levels(&image)) {
            image.levels = full_level_count(image.width, image.height);
        }
    }
    return image_size(&image);
}

Allowance gpu_allowance(const Recipe *recipe) {
    enum { ALL_DRAFTS = 64 << 20 }; // more texels than a screen has pixels
    const bool takes_draft = recipe->takes_draft && recipe->sharers > 0;
    return (Allowance){.most = gpu_share(recipe->sharers),
                       .draft = takes_draft ? ALL_DRAFTS / recipe->sharers : 0};
}

bool gpu_open_animation(const Preparation *work, GBytes *file, Error *error) {
    enum { CANVASES = 3 }; // two to lay frames on, and the frame that is next
    const Image *image = work->image;
    const char *path = work->recipe->paths[0];
    if (!image_is_animated(image)) {
        listener_warn(work->listener, "%s: showing the first of %u frames; only GIF and WebP play",
                      path, image->origin.frames);
        return true;
    }
    // Playing takes a share of the other half.
    const uint64_t bytes =
        g_bytes_get_size(file) + CANVASES * sizeof(uint32_t) * image_texel_count(image, 0);
    if (work->recipe->sharers > 0 && bytes > gpu_share(work->recipe->sharers)) {
        listener_warn(work->listener,
                      "%s: it stands still, to fit in memory with the others; the arrow keys play "
                      "it alone, and --max-memory raises the limit",
                      path);
        return true;
    }
    work->result->animation = animation_open(file, error);
    return work->result->animation != NULL;
}

bool gpu_takes_blocks(const Preparation *work) {
    const Image *image = work->image;
    // Few desktop GPUs have ASTC, and all that do decode it as the CPU does.
    if (!format_is_compressed(image->format) || format_is_astc(image->format) ||
        work->recipe->decompress) {
        return false;
    }
    if (work->recipe->is_copied && image->format >= FORMAT_ETC2_RGB) {
        return false;
    }
    const bool is_upright = !image->flip_x && !image->flip_y && !work->recipe->flip_y;
    const bool decodes_rightly =
        image->color_space == COLOR_SPACE_LINEAR || format_info(image->format)->gl_internal_srgb;
    return is_upright && decodes_rightly;
}

bool gpu_adapt_pixels(const Preparation *work, Error *error) {
    // OpenGL decodes sRGB only from 8 bits.
    Image *image = work->image;
    return image->format == FORMAT_RGBA8 || image->color_space == COLOR_SPACE_LINEAR ||
           image_convert(image, image->format, COLOR_SPACE_LINEAR, error);
}

static bool measure_encoding(const Preparation *work, Image *original, Error *error) {
    const Image *image = work->image;
    const uint32_t channels =
        MIN(format_info(image->format)->channels, work->result->color_channels);
    g_auto(Image) decoded = {0};
    ImagePair pair;
    if (!image_extract(image, (ImagePart){.face = IMAGE_ALL}, &decoded, error) ||
        !pixels_from_image(&decoded, error) ||
        !pair_create(original, &decoded, channels, &pair, error)) {
        return false;
    }
    work->result->encoding_error = deviation_of(&pair, false);
    return true;
}

// To the recipe's format, and back to pixels unless a GPU takes its blocks.
static bool try_format(const Preparation *work, Error *error) {
    Image *image = work->image;
    g_auto(Image) original = {0};
    if (!image_extract(image, (ImagePart){.face = IMAGE_ALL}, &original, error) ||
        !storing_encode(work, error) || !measure_encoding(work, &original, error)) {
        return false;
    }
    Image stored = *image;
    stored.origin.fixes_levels = true;
    work->result->encoded_bytes = gpu_bytes_of(stored);
    image->origin.lacks_blue |= image->swizzle[2] == '0';
    return gpu_takes_blocks(work) ||
           (pixels_from_image(image, error) && gpu_adapt_pixels(work, error));
}

// Blocks have not been seen so far, and so are decoded for this.
static bool look_at_content(const Preparation *work, Error *error) {
    Prepared *result = work->result;
    const bool is_blocks = format_is_compressed(work->image->format);
    g_auto(Image) decoded = {0};
    if (is_blocks && (result->has_alpha || work->recipe->surveys_green)) {
        if (!image_extract(work->image, (ImagePart){.face = IMAGE_ALL}, &decoded, error) ||
            !pixels_from_image(&decoded, error)) {
            return false;
        }
        result->translucent = result->has_alpha && image_is_translucent(&decoded);
    }
    if (work->recipe->surveys_green) {
        const NormalSurvey survey = survey_normals(is_blocks ? &decoded : work->image);
        result->looks_green_down = survey_finds_green_down(&survey);
    }
    return true;
}

// The smallest level is the mean, or where the chain is cut short, the quickest way to it.
static void measure_mean(const Preparation *work) {
    const Image *image = work->image;
    const uint32_t last = image->levels - 1;
    Image level = *image;
    level.width = level_extent(image->width, last);
    level.height = level_extent(image->height, last);
    level.levels = level.faces = level.layers = 1;
    level.data[0] = image_surface(image, last, 0, MIN(work->recipe->face, image->faces - 1));
    g_auto(Image) sample = {0};
    const size_t count = pixels_sample_rows(&level, &sample) ? image_texel_count(&sample, 0) : 0;
    double sums[4] = {0};
    for (size_t i = 0; i < count; i++) {
        const Texel texel = texel_to_linear(image, texel_load(sample.format, sample.data[0], i));
        for (size_t c = 0; c < 4; c++) {
            sums[c] += texel.c[c] / (double)count;
        }
    }
    const bool is_signed = format_info(image->format)->is_signed;
    for (size_t c = 0; c < 4; c++) {
        const bool is_constant = g_ascii_isdigit(image->swizzle[c]);
        work->result->mean[c] = (float)(is_signed && !is_constant ? 2 * sums[c] - 1 : sums[c]);
    }
}

// Many tools end a chain at one block, which shimmers no more than a full one.
static void warn_of_missing_mips(const Preparation *work) {
    const Image *image = work->image;
    const uint32_t full = full_level_count(image->width, image->height);
    const uint32_t last_side = level_extent(MAX(image->width, image->height), image->levels - 1);
    if (!image->origin.fixes_levels || last_side <= (image->levels == 1 ? 1 : BLOCK_SIDE)) {
        return;
    }
    const char *cure = work->recipe->role == ROLE_ENVIRONMENT
                           ? "mipwalk convert writes them all"
                           : "--mip-filter box shows it with mips, and mipwalk convert writes them";
    listener_warn(
        work->listener,
        "%s: the file has %u of %u mip levels, so it shimmers as it would in an engine; %s",
        work->recipe->paths[0], image->levels, full, cure);
}

static bool is_over_share(const Preparation *work) {
    return work->recipe->sharers > 0 && image_size(work->image) > gpu_share(work->recipe->sharers);
}

static bool keep_within_share(const Preparation *work, Error *error) {
    Image *image = work->image;
    const bool needs_smaller_levels =
        image->levels == 1 && !format_is_compressed(image->format) && is_over_share(work);
    if (needs_smaller_levels && !mip_build_chain(image, &(MipOptions){0}, error)) {
        return false;
    }
    while (image->levels > 1 && is_over_share(work)) {
        image_drop_largest_level(image);
        work->result->reduced = true;
    }
    const ImagePart largest = {.layer = IMAGE_ALL, .face = IMAGE_ALL};
    return !needs_smaller_levels || image_keep(image, largest, error);
}

bool gpu_finish_image(const Preparation *work, Error *error) {
    Prepared *result = work->result;
    if (!look_at_content(work, error) || (work->format && !try_format(work, error))) {
        return false;
    }
    result->translucent |= result->animation && animation_is_translucent(result->animation);
    result->reduced = work->image->origin.is_reduced;
    result->is_draft = work->image->origin.is_draft;
    warn_of_missing_mips(work);
    measure_mean(work);
    return keep_within_share(work, error);
}

#include "prepare/for_file.h"

#include "codec/encode.h"
#include "image/convert.h"
#include "image/srgb.h"
#include "mip/texel.h"
#include "os/atomic_file.h"
#include "prepare/colors.h"
#include "prepare/levels.h"

#include <string.h>

bool file_check_output(Preparation *work, Error *error) {
    const Recipe *recipe = work->recipe;
    if (!container_for_path(recipe->output, &work->container, error)) {
        return false;
    }
    if (recipe->zstd && work->container != CONTAINER_KTX2) {
        return FAIL(error, "%s: --zstd is only for .ktx2 files", recipe->output);
    }
    if (recipe->format && !container_holds(work->container, recipe->format->format)) {
        return FAIL(error, "%s: a %s cannot hold %s; write a %s file", recipe->output,
                    container_name(work->container), format_info(recipe->format->format)->name,
                    container_holds(CONTAINER_DDS, recipe->format->format) ? ".dds or .ktx2"
                                                                           : ".ktx2");
    }
    return atomic_file_check(recipe->output, error);
}

// Whether the blocks decode to the very texels that are wanted.
static bool texels_stay(const Preparation *work) {
    const Image *image = work->image;
    const uint32_t channels = format_info(image->format)->channels;
    const bool is_opaque = image->swizzle[3] == '1';
    const bool is_flipped = work->recipe->flip_y || image->flip_x || image->flip_y;
    const bool is_padded = work->recipe->pad_edges && !is_opaque;
    const bool is_swizzled =
        strncmp(image->swizzle, "rgba", is_opaque ? MIN(channels, 3U) : channels) != 0;
    return !is_flipped && !is_padded && !is_swizzled && !colors_will_change(work);
}

// Why the source's block format cannot be written, or NULL.
static const char *obstacle_to_keeping(const Preparation *work, const WritableFormat *own) {
    if (!container_holds(work->container, own->format)) {
        return "this kind of file cannot hold";
    }
    if (!own->encode && !texels_stay(work)) {
        return "mipwalk cannot encode the changed texels as";
    }
    return own->encode || levels_are_ready(work) ? NULL : "mipwalk cannot encode the new mips as";
}

void file_choose_format(Preparation *work) {
    const Recipe *recipe = work->recipe;
    const FormatInfo *stored = format_info(work->image->format);
    work->format = recipe->format;
    if (recipe->format || preparation_is_for_png(work)) {
        return;
    }
    work->format = writable_format(FORMAT_RGBA8);
    if (format_is_compressed(work->image->format)) {
        const WritableFormat *own = writable_format(work->image->format);
        const char *obstacle = obstacle_to_keeping(work, own);
        if (obstacle) {
            listener_warn(work->listener,
                          "%s: written as RGBA8, %u times as large, since %s %s; --format chooses "
                          "another",
                          recipe->output, 4U * BLOCK_TEXELS / stored->block_bytes, obstacle,
                          stored->name);
        } else {
            work->format = own;
            work->stays_red = strcmp(work->image->swizzle, "r001") == 0;
        }
    } else if (working_format_for(work->image->format) != FORMAT_RGBA8) {
        listener_warn(work->listener, "%s: written with 8 bits a channel, though %s is %s%s",
                      recipe->output, recipe->paths[0], work->image->origin.format,
                      stored->is_float ? "" : "; a .png keeps 16");
    }
}

bool file_takes_blocks(const Preparation *work) {
    const PixelFormat format = work->image->format;
    return format_is_compressed(format) && work->format && work->format->format == format &&
           texels_stay(work);
}

bool file_set_blocks_aside(Preparation *work, Error *error) {
    const ImagePart all = {.level = IMAGE_ALL, .layer = IMAGE_ALL, .face = IMAGE_ALL};
    return !file_takes_blocks(work) || image_extract(work->image, all, &work->own_blocks, error);
}

static uint32_t kept_channels(const Preparation *work) {
    return work->format ? format_info(work->format->format)->channels : 4;
}

bool file_adapt_pixels(Preparation *work, Error *error) {
    Image *image = work->image;
    const Recipe *recipe = work->recipe;
    const bool is_own_bc1 = !recipe->format && work->format && work->format->format == FORMAT_BC1;
    if (is_own_bc1 && recipe->pad_edges && image_is_translucent(image)) {
        work->format = writable_format(FORMAT_BC3);
        listener_warn(work->listener,
                      "%s: written as BC3, twice as large, since BC1 cannot hold padded edges",
                      recipe->output);
    }
    if (!work->result->has_alpha || kept_channels(work) == 4) {
        return true;
    }
    // An alpha that won't be written must not weigh the mips.
    preparation_note_loss(work, image_is_translucent(image), "its alpha");
    image_unpremultiply(image);
    image->swizzle[3] = '1';
    return image_to_working_format(image, error);
}

// A premultiplied texel that is brighter than its alpha adds light, as fire does.
static bool has_additive_texels(const Image *image) {
    const float noise = 8.0F / UINT8_MAX; // of rounding and of block compression
    const size_t count = image_texel_count(image, 0);
    for (size_t i = 0; i < count; i++) {
        const Texel texel = texel_load(image->format, image->data[0], i);
        const float alpha = texel.c[ALPHA];
        const float brightest = MAX(texel.c[0], MAX(texel.c[1], texel.c[2]));
        // Where alpha is straight already, or colour has no ceiling, only alpha 0 tells.
        const bool tells = alpha <= 0 || (image->premultiplied && image->format != FORMAT_RGBA32F);
        if (tells &&
            brightest > noise + (image_is_srgb_color(image) ? linear_to_srgb(alpha) : alpha)) {
            return true;
        }
    }
    return false;
}

// PNG has only straight alpha, and BC1's cut would leave dimmed texels opaque.
static void settle_premultiplication(const Preparation *work) {
    Image *image = work->image;
    const bool can_keep = !preparation_is_for_png(work) && work->format->format != FORMAT_BC1;
    if (!image->origin.premultiplied || kept_channels(work) < 4 || !work->result->has_alpha ||
        (image->premultiplied && can_keep)) {
        return;
    }
    if (has_additive_texels(image)) {
        listener_warn(work->listener,
                      "%s: its additive texels (brighter than their alpha) dim or vanish, since %s "
                      "is written with straight alpha",
                      work->recipe->paths[0], work->recipe->output);
    }
    image_unpremultiply(image);
}

static void warn_of_clipping(const Preparation *work) {
    const Image *image = work->image;
    const size_t count = image->format == FORMAT_RGBA32F ? 4 * image_texel_count(image, 0) : 0;
    float least = 0, most = 1;
    for (size_t i = 0; i < count; i++) {
        const float value = ((const float *)image->data[0])[i];
        least = MIN(least, value);
        most = MAX(most, value);
    }
    if (least < 0 || most > 1) {
        listener_warn(work->listener, "%s: values from %.4g to %.4g are clipped to 0 to 1",
                      work->recipe->paths[0], least, most);
    }
}

// BC1 keeps one bit of alpha, so the test whose coverage was kept has to be made here.
static void cut_alpha(const Image *image, float cutoff) {
    for (uint32_t level = 0; level < image->levels; level++) {
        const size_t count = image_texel_count(image, level);
        for (size_t i = 0; i < count; i++) {
            const bool passes = channel_load(image->format, image->data[level], i, ALPHA) >= cutoff;
            channel_store(image->format, image->data[level], i, ALPHA, passes);
        }
    }
}

static bool encode_pixels(const Preparation *work, Error *error) {
    Image *image = work->image;
    const WritableFormat *format = work->format;
    const Image *own = &work->own_blocks;
    settle_premultiplication(work);
    warn_of_clipping(work);
    if (format && format->format == FORMAT_BC1 && work->recipe->keep_coverage > 0) {
        cut_alpha(image, work->recipe->keep_coverage);
    }
    const PixelFormat depth =
        format || image->format == FORMAT_RGBA8 ? FORMAT_RGBA8 : FORMAT_RGBA16;
    const bool is_coarser =
        depth != image->format || (format && format_is_compressed(format->format));
    preparation_note_loss(work, is_coarser && own->levels == 0, "precision");
    if (!image_convert(image, depth,
                       image->usage == USAGE_COLOR ? COLOR_SPACE_SRGB : COLOR_SPACE_LINEAR,
                       error)) {
        return false;
    }
    if (!format) {
        image_drop_channels(image, work->result->has_alpha ? 4 : 3);
        return true;
    }
    if (!image_encode(image, format->format, work->listener, error)) {
        return false;
    }
    for (uint32_t level = 0; level < own->levels; level++) {
        memcpy(image->data[level], own->data[level], image_level_size(image, level));
    }
    if (own->levels > 0) {
        memcpy(image->swizzle, own->swizzle, sizeof image->swizzle);
        image->premultiplied = own->premultiplied;
    } else if (work->stays_red) {
        memcpy(image->swizzle, "r001", sizeof image->swizzle);
    }
    return true;
}

bool file_finish(const Preparation *work, Error *error) {
    const Image *image = work->image;
    if (work->container == CONTAINER_DDS && image->is_array && image->layers == 1) {
        listener_warn(work->listener,
                      "%s: a DDS cannot say that one layer is an array; a .ktx2 can",
                      work->recipe->output);
    }
    return format_is_compressed(image->format) || encode_pixels(work, error);
}

#include "prepare/file_format.h"

#include "codec/blocks/decompress.h"
#include "prepare/channels.h"
#include "prepare/colors.h"
#include "prepare/levels.h"

// Whether the blocks decode to the very texels that are wanted.
static bool texels_stay(const Preparation *work) {
    const Image *image = work->image;
    const uint32_t channels = format_info(image->format)->channels;
    const bool is_opaque = image->swizzle[3] == '1';
    const bool is_flipped = work->recipe->flip_y || image->flip_x || image->flip_y;
    const bool is_padded = work->recipe->pad_edges && !is_opaque;
    const bool is_swizzled =
        strncmp(image->swizzle, "rgba", is_opaque ? MIN(channels, 3U) : channels) != 0;
    return !is_flipped && !is_padded && !is_swizzled && !colors_will_change(work) &&
           !work->is_reshaped && !work->fills_blue && !channels_will_change(work->recipe);
}

// Why the source's block format cannot be written, or NULL.
static const char *obstacle_to_keeping(const Preparation *work, const WritableFormat *own) {
    if (!container_holds(work->container, own->format)) {
        return "this kind of file cannot hold";
    }
    if (!writable_format_encodes(own) && !texels_stay(work)) {
        return "mipwalk cannot encode the changed texels as";
    }
    return writable_format_encodes(own) || levels_are_ready(work)
               ? NULL
               : "mipwalk cannot encode the new mips as";
}

static bool wants_color(const Preparation *work) {
    const int32_t usage = work->recipe->usage;
    return usage == USAGE_COLOR || (usage == USAGE_UNSTATED && work->image->origin.is_called_color);
}

// An 8-bit source gets RGBA, which every reader takes. A deeper one keeps to the channels that it
// uses, unless it is said to be colour, which one or two channels would not be read as.
static uint32_t channels_for(const Preparation *work, Component component) {
    const char *shape = work->shape;
    const bool is_opaque = shape[3] == '1';
    const bool may_be_narrow = component != COMPONENT_U8 && !wants_color(work);
    const bool is_single = is_opaque && (g_str_has_suffix(shape, "001") ||
                                         (shape[0] == shape[1] && shape[0] == shape[2]));
    if (container_is_picture(work->container)) {
        const bool keeps_alpha = !is_opaque && work->container != CONTAINER_JPEG;
        return work->container == CONTAINER_EXR && may_be_narrow && is_single ? 1
                                                                              : 3U + keeps_alpha;
    }
    return !may_be_narrow ? 4 : is_single ? 1 : g_str_has_suffix(shape, "01") ? 2 : 4;
}

// The one that comes nearest to `wanted` among those that the file holds.
static const WritableFormat *plain_format(const Preparation *work, Component wanted) {
    static const Component NEAREST[][3] = {
        [COMPONENT_U8] = {COMPONENT_U8, COMPONENT_HALF, COMPONENT_HALF},
        [COMPONENT_U16] = {COMPONENT_U16, COMPONENT_FLOAT, COMPONENT_U8},
        [COMPONENT_HALF] = {COMPONENT_HALF, COMPONENT_U16, COMPONENT_U8},
        [COMPONENT_FLOAT] = {COMPONENT_FLOAT, COMPONENT_U16, COMPONENT_U8}};
    PixelFormat format = FORMAT_RGBA8;
    for (size_t i = 0; i < G_N_ELEMENTS(NEAREST[wanted]); i++) {
        format = format_with(NEAREST[wanted][i], channels_for(work, wanted));
        if (container_holds(work->container, format)) {
            break;
        }
    }
    return writable_format(format);
}

static const WritableFormat *format_for_blocks(const Preparation *work) {
    const PixelFormat stored = work->image->format;
    const FormatInfo *info = format_info(stored);
    // BC3 held only the X and Y of these normals, and BC5 has the same size.
    const bool is_dxt5nm = stored == FORMAT_BC3 && work->fills_blue;
    const WritableFormat *own = writable_format(is_dxt5nm ? FORMAT_BC5 : stored);
    const bool outgrows = work->recipe->swizzle[0] && info->channels < 4 &&
                          strcmp(work->shape + info->channels, &"r001"[info->channels]) != 0;
    const char *obstacle =
        outgrows ? "the swizzle needs more channels than" : obstacle_to_keeping(work, own);
    if (!obstacle) {
        return own;
    }
    const WritableFormat *plain = writable_format(info->is_float ? FORMAT_RGBA16F : FORMAT_RGBA8);
    const FormatInfo *written = format_info(plain->format);
    listener_warn(work->listener,
                  "%s: written as %s, %.3g times as large, since %s %s; --format chooses another",
                  work->recipe->output, written->name,
                  (double)(written->block_bytes * info->block_width * info->block_height) /
                      info->block_bytes,
                  obstacle, info->name);
    return plain;
}

void file_choose_format(Preparation *work) {
    const Recipe *recipe = work->recipe;
    const PixelFormat stored = work->image->format;
    if (recipe->format) {
        return;
    }
    if (format_is_compressed(stored) && !container_is_picture(work->container)) {
        work->format = format_for_blocks(work);
        return;
    }
    const Component component =
        format_component(format_is_compressed(stored) ? decompressed_format(stored) : stored);
    // Float blocks hold halves.
    work->format = plain_format(work, format_is_compressed(stored) && component == COMPONENT_FLOAT
                                          ? COMPONENT_HALF
                                          : component);
    if (component != COMPONENT_U8 && format_component(work->format->format) == COMPONENT_U8) {
        listener_warn(work->listener,
                      "%s: written with 8 bits a channel, though %s is %s; a %s keeps more",
                      recipe->output, recipe->paths[0], work->image->origin.format,
                      component == COMPONENT_U16 ? ".png" : ".exr");
    }
}

void file_review_format(Preparation *work) {
    const Recipe *recipe = work->recipe;
    const PixelFormat format = work->format->format;
    if (recipe->format) {
        return;
    }
    if (format == FORMAT_BC1 && recipe->pad_edges && image_is_translucent(work->image)) {
        work->format = writable_format(FORMAT_BC3);
        listener_warn(work->listener,
                      "%s: written as BC3, twice as large, since BC1 cannot hold padded edges",
                      recipe->output);
    } else if (work->image->format == FORMAT_RGBA32F &&
               !format_info(work->result->stored_format)->is_float) {
        work->format = plain_format(work, COMPONENT_HALF); // an HDR profile has made it light
    }
}

bool file_takes_blocks(const Preparation *work) {
    const PixelFormat format = work->image->format;
    return format_is_compressed(format) && work->format->format == format && texels_stay(work);
}

#include "prepare/for_file.h"

#include "os/atomic_file.h"
#include "prepare/file_format.h"
#include "prepare/storing.h"

#include <string.h>

bool file_check_options(const Recipe *recipe, Container container, Error *error) {
    if (recipe->zstd && container != CONTAINER_KTX2) {
        return FAIL(error, "--zstd is only for .ktx2 files");
    }
    if (recipe->quality && container != CONTAINER_JPEG && container != CONTAINER_WEBP) {
        return FAIL(error, "--quality is only for .jpg and .webp files; --effort is for blocks");
    }
    if (recipe->alpha == ALPHA_IS_DATA && (recipe->pad_edges || recipe->keep_coverage > 0)) {
        return FAIL(error, "--pad-edges and --keep-coverage take alpha as opacity, and cannot go "
                           "with --alpha data");
    }
    if (recipe->roughness_channel != SLOT_RGBA && !recipe->normal_map) {
        return FAIL(error, "--roughness-channel needs --normal-map");
    }
    if (recipe->preset == PRESET_MOBILE && !recipe->format && container == CONTAINER_DDS) {
        return FAIL(error, "a DDS cannot hold the ASTC of --preset mobile; write a .ktx2 file");
    }
    if (recipe->format && !container_holds(container, recipe->format->format)) {
        return FAIL(error, "%s files cannot hold %s; write a %s file", container_name(container),
                    format_info(recipe->format->format)->name,
                    container_holds(CONTAINER_DDS, recipe->format->format) ? ".dds or .ktx2"
                                                                           : ".ktx2");
    }
    return true;
}

bool file_check_output(Preparation *work, Error *error) {
    const char *output = work->recipe->output;
    return container_for_path(output, &work->container, error) &&
           (file_check_options(work->recipe, work->container, error) ||
            FAIL_IN(error, "%s", output)) &&
           atomic_file_check(output, error);
}

bool file_set_blocks_aside(Preparation *work, Error *error) {
    const ImagePart all = {.level = IMAGE_ALL, .layer = IMAGE_ALL, .face = IMAGE_ALL};
    return !file_takes_blocks(work) || image_extract(work->image, all, &work->own_blocks, error);
}

static bool loses_precision(const Preparation *work) {
    const PixelFormat format = work->format->format, stored = work->result->stored_format;
    if (format_is_compressed(format)) {
        return work->own_blocks.levels == 0;
    }
    const Component from =
        format_component(format_is_compressed(stored) ? work->image->format : stored);
    const Component to = format_component(format);
    const bool is_lossy = work->container == CONTAINER_JPEG || work->recipe->quality > 0;
    return is_lossy || (to != from && from != COMPONENT_U8 && to != COMPONENT_FLOAT);
}

static bool encode_pixels(const Preparation *work, Error *error) {
    Image *image = work->image;
    const Image *own = &work->own_blocks;
    const bool is_coarser = loses_precision(work);
    if (!storing_encode(work, error)) {
        return false;
    }
    preparation_note_loss(work, is_coarser, "precision");
    preparation_note_loss(work,
                          format_info(image->format)->channels <
                              MIN(format_info(work->result->stored_format)->channels, 3),
                          "channels");
    for (uint32_t level = 0; level < MIN(own->levels, image->levels); level++) {
        memcpy(image->data[level], own->data[level], image_level_size(image, level));
    }
    if (own->levels > 0) {
        memcpy(image->swizzle, own->swizzle, sizeof image->swizzle);
        image->premultiplied = own->premultiplied;
    } else if (!work->recipe->format && format_info(image->format)->channels == 1 &&
               g_str_has_suffix(work->shape, "001")) {
        memcpy(image->swizzle, "r001", sizeof image->swizzle); // as in the source, and not grey
    }
    return true;
}

static void warn_of_engines(const Preparation *work) {
    const Image *image = work->image;
    const char *output = work->recipe->output;
    const FormatInfo *format = format_info(image->format);
    const bool is_dds = work->container == CONTAINER_DDS;
    if (is_dds && image->is_array && image->layers == 1) {
        listener_warn(work->listener,
                      "%s: a DDS cannot say that one layer is an array; a .ktx2 can", output);
    }
    if (format_is_bc(image->format) && (image->width % BLOCK_SIDE || image->height % BLOCK_SIDE)) {
        listener_warn(work->listener,
                      "%s: Direct3D refuses %s at %u x %u, which is not whole blocks; --resize "
                      "mult4 mends that",
                      output, format->name, image->width, image->height);
    }
    if (is_dds && image->format == FORMAT_RGBA16 && image->usage == USAGE_COLOR) {
        listener_warn(work->listener,
                      "%s: a DDS has no sRGB of 16 bits, so an engine takes these numbers as "
                      "linear; give --format bc7 or rgba16f "
                      "for colour, or else --usage data",
                      output);
    }
}

bool file_finish(const Preparation *work, Error *error) {
    if (!format_is_compressed(work->image->format) && !encode_pixels(work, error)) {
        return false;
    }
    work->image->origin.fixes_levels = !preparation_is_for_picture(work);
    warn_of_engines(work);
    return true;
}

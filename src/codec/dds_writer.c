// Writes the legacy header, which every reader takes, unless only the DX10 one can say what the
// image is. That one also states the colour space.
#include "codec/dds_writer.h"

#include "codec/dds.h"
#include "codec/stored_format.h"

#include <string.h>

static DdsHeader make_header(const Image *image, bool is_extended) {
    const FormatInfo *format = format_info(image->format);
    const bool is_compressed = format_is_compressed(image->format);
    const bool is_cube = image->faces == CUBE_FACES, has_mips = image->levels > 1;
    DdsHeader header = {
        .magic = FOURCC('D', 'D', 'S', ' '),
        .size = sizeof header - sizeof header.magic,
        .flags =
            DDS_HAS_BASICS | DDS_HAS_LEVELS | (is_compressed ? DDS_HAS_LINEAR_SIZE : DDS_HAS_PITCH),
        .height = image->height,
        .width = image->width,
        .pitch = is_compressed ? (uint32_t)image_surface_size(image, 0)
                               : image->width * format->block_bytes,
        .levels = image->levels,
        .pixel_size = 32,
        .pixel_flags = DDS_PIXEL_FOURCC,
        .caps = DDS_CAPS_TEXTURE | (has_mips ? DDS_CAPS_MIPMAP : 0) |
                (has_mips || is_cube ? DDS_CAPS_COMPLEX : 0),
        .caps2 = is_cube ? DDS_CAPS2_CUBE | DDS_CAPS2_ALL_FACES : 0,
    };
    const bool is_linear = image->color_space == COLOR_SPACE_LINEAR || format->channels < 3;
    header.usage_tag = DDS_USAGE_TAG;
    header.usage =
        is_linear && !format->is_float && image->usage == USAGE_COLOR ? USAGE_DATA : image->usage;
    if (is_extended) {
        header.fourcc = DDS_DX10;
    } else if (is_compressed) {
        header.fourcc = stored_format_of(image->format)->fourcc[0];
        header.pixel_flags |= (uint32_t)(image->format == FORMAT_BC3 && image->origin.is_dxt5nm)
                              << DDS_PIXEL_NORMAL_BIT;
    } else {
        header.pixel_flags = DDS_PIXEL_RGB | (format->channels == 4 ? DDS_PIXEL_WITH_ALPHA : 0);
        header.bits = 8U * format->block_bytes;
        header.masks[0] = 0xFF0000;
        header.masks[1] = 0xFF00;
        header.masks[2] = 0xFF;
        header.masks[3] = format->channels == 4 ? 0xFF000000 : 0;
    }
    return header;
}

// Blue comes first, because ImageMagick and other readers of legacy files ignore the masks.
static void write_blue_first(const uint8_t *texels, size_t size, size_t channels, FILE *stream) {
    enum { RUN = 12 << 14 }; // whole texels of 3 or 4 bytes, and within the cache
    g_autofree uint8_t *run = g_malloc(MIN(size, (size_t)RUN));
    for (size_t at = 0; at < size && !ferror(stream); at += RUN) {
        const size_t count = MIN(size - at, (size_t)RUN);
        memcpy(run, texels + at, count);
        if (channels == 4) {
            uint32_t *words = (uint32_t *)run;
            for (size_t i = 0; i < count / 4; i++) {
                const uint32_t red_and_blue = words[i] & 0x00FF00FF;
                words[i] = (words[i] & 0xFF00FF00) | red_and_blue << 16 | red_and_blue >> 16;
            }
        } else {
            for (size_t i = 0; i < count; i += 3) {
                run[i] = texels[at + i + 2];
                run[i + 2] = texels[at + i];
            }
        }
        fwrite(run, 1, count, stream);
    }
}

bool dds_holds(PixelFormat format) {
    return format == FORMAT_RGB8 ||
           (stored_format_of(format)->dxgi.linear && !format_is_astc(format));
}

// With its ends in rising order, a BC1 block's index 3 is transparent black.
static bool bc1_has_holes(const Image *image) {
    for (uint32_t level = 0; level < image->levels; level++) {
        const size_t size = image_level_size(image, level);
        for (const uint8_t *at = image->data[level]; at < image->data[level] + size; at += 8) {
            struct {
                uint16_t ends[2];
                uint32_t indices;
            } block;
            memcpy(&block, at, sizeof block);
            if (block.ends[0] <= block.ends[1] && block.indices & block.indices >> 1 & 0x55555555) {
                return true;
            }
        }
    }
    return false;
}

// Blocks copied from a file that calls them opaque may hold any alpha.
static uint32_t alpha_mode_of(const Image *image) {
    const bool ignores_alpha =
        format_info(image->format)->channels == 4 && image->swizzle[3] == '1';
    if (ignores_alpha && (image->format != FORMAT_BC1 || bc1_has_holes(image))) {
        return DDS_ALPHA_OPAQUE;
    }
    return image->premultiplied ? DDS_ALPHA_PREMULTIPLIED : 0;
}

bool dds_write(const Image *image, FILE *stream, Error *error) {
    const FormatInfo *format = format_info(image->format);
    const StoredFormat *stored = stored_format_of(image->format);
    const FormatCode dxgi = stored->dxgi;
    const uint32_t alpha_mode = alpha_mode_of(image);
    const bool has_legacy_form =
        format_is_compressed(image->format)
            ? stored->fourcc[0] != 0
            : image->format == FORMAT_RGBA8 || image->format == FORMAT_RGB8;
    const bool is_extended = image->layers > 1 || alpha_mode != 0 || !has_legacy_form;
    if (is_extended && !dxgi.linear) {
        return FAIL(error, "DDS has no %s form for arrays; use rgba8, or pick one with --layer",
                    format->name);
    }
    const DdsHeader header = make_header(image, is_extended);
    fwrite(&header, sizeof header, 1, stream);
    if (is_extended) {
        const DdsExtension extension = {
            .dxgi = header.usage == USAGE_COLOR && dxgi.srgb ? dxgi.srgb : dxgi.linear,
            .dimension = DDS_DIMENSION_2D,
            .flags = image->faces == CUBE_FACES ? DDS_FLAG_CUBE : 0,
            .layers = image->layers,
            .alpha_mode = alpha_mode,
        };
        fwrite(&extension, sizeof extension, 1, stream);
    }
    for (uint32_t chain = 0; chain < image->layers * image->faces; chain++) {
        for (uint32_t level = 0; level < image->levels; level++) {
            const size_t size = image_surface_size(image, level);
            if (header.pixel_flags & DDS_PIXEL_RGB) {
                write_blue_first(image->data[level] + chain * size, size, format->channels, stream);
            } else {
                fwrite(image->data[level] + chain * size, 1, size, stream);
            }
        }
    }
    return true;
}

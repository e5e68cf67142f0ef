#include "codec/dds_reader.h"

#include "codec/blocks/decompress.h"
#include "codec/dds_legacy.h"
#include "codec/decoders.h"

#include <string.h>

enum { HAS_DEPTH = 0x800000, PIXEL_SRGB = 0x40000000, DIMENSION_1D = 2 };

static size_t row_stride(const DdsFormat *format, const Image *image, uint32_t level,
                         size_t alignment) {
    const size_t size = format->coding == DDS_DIRECT
                            ? stored_row_size(&format->stored, image, level)
                            : dds_coded_row_size(format->coding, level_extent(image->width, level));
    return (size + alignment - 1) / alignment * alignment;
}

static uint64_t stored_size(const DdsFormat *format, const Image *image, size_t alignment) {
    uint64_t size = 0;
    for (uint32_t level = 0; level < image->levels; level++) {
        size += row_stride(format, image, level, alignment) * stored_row_count(image, level);
    }
    return size;
}

// Some writers count levels on past 1 x 1.
static bool settle_size(Image *image, Error *error) {
    const uint32_t depth = image->volume ? image->layers : 1;
    const uint32_t most = full_level_count(MAX(image->width, depth), image->height);
    if (image->levels > most) {
        add_warning(image, "it claims mip levels below 1 x 1, so some programs will refuse it");
        image->levels = most;
    }
    return image_check_limits(image, error);
}

static bool read_extension(Reader *file, const DdsHeader *header, DdsFormat *format, Image *image,
                           Error *error) {
    DdsExtension extension;
    if (!read_into(file, &extension, sizeof extension)) {
        return CUT_OFF(error);
    }
    const StoredFormat *typed = stored_format_find(BY_DXGI, extension.dxgi);
    const StoredFormat *row = typed ? typed : stored_format_find(BY_DXGI_TYPELESS, extension.dxgi);
    if (row) {
        *format = (DdsFormat){.stored = *row};
    } else if (!dds_coded_format(extension.dxgi, format)) {
        return FAIL(error,
                    "DXGI format %u is not supported (nor are any integer, depth or planar "
                    "formats); export it as RGBA8 or BC1 to BC7",
                    extension.dxgi);
    }
    stored_format_describe(&format->stored, image);
    if (typed) {
        const bool is_color =
            extension.dxgi == row->dxgi.srgb || format_info(image->format)->is_float;
        state_usage(image, is_color ? USAGE_COLOR : USAGE_DATA);
    }
    image->height = MAX(image->height, extension.dimension == DIMENSION_1D ? 1U : 0U);
    image->volume = extension.dimension == DDS_DIMENSION_3D;
    image->layers = image->volume ? header->depth : extension.layers;
    image->faces = !image->volume && extension.flags & DDS_FLAG_CUBE ? CUBE_FACES : 1;
    const uint32_t alpha_mode = extension.alpha_mode & DDS_ALPHA_MODE_MASK;
    image->premultiplied = alpha_mode == DDS_ALPHA_PREMULTIPLIED;
    if (!settle_size(image, error)) {
        return false;
    }
    if (image->faces == CUBE_FACES && image->layers % CUBE_FACES == 0 &&
        stored_size(format, image, 1) == CUBE_FACES * reader_left(file)) {
        add_warning(image, "it counts faces in place of cubes, so some programs will refuse it");
        image->layers /= CUBE_FACES;
    }
    image->is_array = !image->volume && image->layers > 1;
    if (alpha_mode == DDS_ALPHA_OPAQUE) {
        image->swizzle[3] = '1';
    }
    return true;
}

static bool read_legacy(Reader *file, const DdsHeader *header, DdsFormat *format, Image *image,
                        Error *error) {
    if (!dds_legacy_format(header, file, format, error)) {
        return false;
    }
    stored_format_describe(&format->stored, image);
    image->origin.is_called_color = !dds_has_fourcc(header) && header->pixel_flags & DDS_PIXEL_RGB;
    if (header->caps2 & DDS_CAPS2_CUBE) {
        if ((header->caps2 & DDS_CAPS2_ALL_FACES) != DDS_CAPS2_ALL_FACES) {
            return FAIL(error, "a cube map that lacks some faces is not supported");
        }
        image->faces = CUBE_FACES;
    } else if (header->caps2 & DDS_CAPS2_VOLUME ||
               (header->flags & HAS_DEPTH && header->depth > 1)) {
        image->volume = true;
        image->layers = header->depth;
    }
    // Not as normals: the flag is also set on files that keep X in alpha.
    if (header->pixel_flags >> DDS_PIXEL_NORMAL_BIT ||
        format->stored.packing.type != FIELDS_UNSIGNED) {
        state_usage(image, USAGE_DATA);
    } else if (header->pixel_flags & PIXEL_SRGB) { // NVIDIA's too
        state_usage(image, USAGE_COLOR);
    }
    return settle_size(image, error);
}

static void unpack_rows(const DdsFormat *format, const Image *image, uint32_t level, Reader rows,
                        size_t stride, uint8_t *out) {
    const size_t count = rows.size / stride;
    if (format->coding == DDS_DIRECT) {
        stored_rows_unpack(&format->stored, image, level, rows.bytes, stride, count, out);
        return;
    }
    const uint32_t width = level_extent(image->width, level);
    for (size_t y = 0; y < count; y++) {
        dds_expand_row(format, rows.bytes + y * stride, width, out + y * width * 4);
    }
}

// Each face of each layer has its whole chain; a volume has each level whole.
static bool read_surfaces(Reader *file, const DdsHeader *header, const DdsFormat *format,
                          Image *image, Error *error) {
    const uint32_t chains = image->volume ? 1 : image->layers * image->faces;
    // Only the size tells whether the levels below 1 x 1 are there, and whether an old writer has
    // padded the rows to four bytes.
    const uint64_t spare = (uint64_t)(MAX(header->levels, image->levels) - image->levels) *
                           row_stride(format, image, image->levels - 1, 1);
    const bool has_spare = reader_left(file) >= stored_size(format, image, 1) + chains * spare;
    const bool is_padded =
        reader_left(file) == stored_size(format, image, 4) && !(spare > 0 && has_spare);
    const size_t alignment = is_padded ? 4 : 1;
    if (reader_left(file) < stored_size(format, image, alignment)) {
        return CUT_OFF(error);
    }
    if (!image_allocate(image, error)) {
        return false;
    }
    for (uint32_t chain = 0; chain < chains; chain++) {
        for (uint32_t level = 0; level < image->levels; level++) {
            const size_t stride = row_stride(format, image, level, alignment);
            const size_t rows = stored_row_count(image, level) / chains;
            unpack_rows(format, image, level, read_section(file, stride * rows), stride,
                        image->data[level] + chain * image_surface_size(image, level));
        }
        read_bytes(file, has_spare ? spare : 0);
    }
    return true;
}

// DXT2 and DXT4 were multiplied by alpha as stored, where a GPU's sRGB formats expect that to be
// done in linear light. Their blocks would draw too dark.
static bool straighten_blocks(const DdsHeader *header, Image *image, Error *error) {
    g_snprintf(image->origin.format, sizeof image->origin.format, "%.4s",
               (const char *)&header->fourcc);
    if (!image_decompress(image, error) || !straighten_alpha(image, error)) {
        return false;
    }
    image_set_usage(image, image->usage);
    return true;
}

bool decode_dds(Reader *file, Image *image, Error *error) {
    enum { MISSTATED_SIZE = 24 }; // of the same header, in some games' files
    DdsHeader header;
    if (!read_into(file, &header, sizeof header)) {
        return CUT_OFF(error);
    }
    if (header.size != sizeof header - sizeof header.magic && header.size != MISSTATED_SIZE) {
        return DAMAGED(error, "its header claims %u bytes, not 124", header.size);
    }
    image->width = header.width;
    image->height = header.height;
    image->levels = header.levels; // writers forget the flag that should vouch for it
    image->origin.fixes_levels = true;
    DdsFormat format;
    const bool is_extended = dds_is(&header, "DX10");
    if (!(is_extended ? read_extension : read_legacy)(file, &header, &format, image, error)) {
        return false;
    }
    if (image->format == FORMAT_BC3) {
        dds_describe_bc3(&header, image);
    }
    if (image->origin.is_dxt5nm) {
        state_usage(image, USAGE_DATA);
    }
    // Tools that edit a file keep the tag, so it counts only where the format itself is silent.
    const bool is_silent =
        !is_extended || image->format == FORMAT_RGBA16 || format_info(image->format)->is_float;
    if (header.usage_tag == DDS_USAGE_TAG && header.usage <= USAGE_NORMAL &&
        (is_silent || (image->usage == USAGE_DATA && header.usage == USAGE_NORMAL))) {
        state_usage(image, (Usage)header.usage);
        image->origin.states_it_to_us = is_silent;
    }
    // One channel is grey, whether the file calls it red or alpha: both are used for masks.
    if (format_info(image->format)->channels == 1 || strcmp(image->swizzle, "r001") == 0) {
        strcpy(image->swizzle, "rrr1");
    }
    if (!read_surfaces(file, &header, &format, image, error)) {
        return false;
    }
    if (format.coding == DDS_PALETTE) {
        ignore_blank_alpha(image);
    }
    return !(dds_is(&header, "DXT2") || dds_is(&header, "DXT4")) ||
           straighten_blocks(&header, image, error);
}

#include "codec/dds_reader.h"

#include "codec/dds.h"
#include "codec/decoders.h"
#include "codec/stored_format.h"

#include <string.h>

static bool read_extension(Reader *file, const DdsHeader *header, StoredFormat *stored,
                           Image *image, Error *error) {
    DdsExtension extension;
    if (!read_into(file, &extension, sizeof extension)) {
        return CUT_OFF(error);
    }
    const StoredFormat *typed = stored_format_find(BY_DXGI, extension.dxgi);
    const StoredFormat *row = typed ? typed : stored_format_find(BY_DXGI_TYPELESS, extension.dxgi);
    if (!row) {
        return FAIL(error,
                    "DXGI format %u is not supported (nor are any integer, depth or video "
                    "formats); export it as RGBA8 or BC1 to BC7",
                    extension.dxgi);
    }
    *stored = *row;
    stored_format_describe(stored, image);
    if (typed) {
        const bool is_color =
            extension.dxgi == row->dxgi.srgb || format_info(image->format)->is_float;
        state_usage(image, is_color ? USAGE_COLOR : USAGE_DATA);
    }
    image->volume = extension.dimension == DDS_DIMENSION_3D;
    image->layers = image->volume ? header->depth : extension.layers;
    image->is_array = !image->volume && image->layers > 1;
    image->faces = !image->volume && extension.flags & DDS_FLAG_CUBE ? CUBE_FACES : 1;
    const uint32_t alpha_mode = extension.alpha_mode & DDS_ALPHA_MODE_MASK;
    image->premultiplied = alpha_mode == DDS_ALPHA_PREMULTIPLIED;
    if (!image_check_limits(image, error)) {
        return false;
    }
    if (alpha_mode == DDS_ALPHA_OPAQUE) {
        image->swizzle[3] = '1';
    }
    return true;
}

static bool find_fourcc(const DdsHeader *header, StoredFormat *stored, Error *error) {
    const StoredFormat *row = stored_format_find(BY_FOURCC, header->fourcc);
    if (row) {
        *stored = *row;
        return true;
    }
    if (header->fourcc <= UINT8_MAX) {
        return FAIL(error, "Direct3D format %u is not supported; export it as RGBA8 or BC1 to BC7",
                    header->fourcc);
    }
    return FAIL(error, "the format %.4s is not supported; export it as RGBA8 or BC1 to BC7",
                (const char *)&header->fourcc);
}

static bool find_masks(const DdsHeader *header, StoredFormat *stored, Error *error) {
    const uint32_t flags = header->pixel_flags;
    const uint32_t *masks = header->masks;
    const bool is_signed = flags & DDS_PIXEL_SIGNED;
    Packing packing = {.bytes = header->bits / 8,
                       .type = is_signed ? FIELDS_SIGNED : FIELDS_UNSIGNED};
    if (flags & (DDS_PIXEL_RGB | DDS_PIXEL_LUMINANCE | DDS_PIXEL_SIGNED)) {
        const bool is_grey = flags & DDS_PIXEL_LUMINANCE || (!masks[1] && !masks[2]);
        for (int c = 0; c < 3; c++) {
            packing.masks[c] = masks[is_grey ? 0 : c];
        }
    } else if (!(flags & (DDS_PIXEL_ONLY_ALPHA | DDS_PIXEL_WITH_ALPHA))) {
        return FAIL(error, "paletted and YUV pixels are not supported; export it as RGBA8");
    }
    if (flags & (DDS_PIXEL_WITH_ALPHA | DDS_PIXEL_ONLY_ALPHA) || is_signed) {
        packing.masks[3] = masks[3];
    }
    // Pillow gives 8-bit grey the masks of RGB, or masks that lie outside the texel.
    const bool has_rgb_masks = header->bits > 16 && masks[0] == 0xFF0000;
    if (flags & DDS_PIXEL_LUMINANCE && (has_rgb_masks || !packing_is_valid(&packing))) {
        const bool has_alpha = flags & DDS_PIXEL_WITH_ALPHA;
        packing = (Packing){1 + has_alpha, .masks = {0xFF, 0xFF, 0xFF, has_alpha ? 0xFF00 : 0}};
    }
    *stored = (StoredFormat){.packing = packing};
    return (header->bits % 8 == 0 && packing_is_valid(&packing)) ||
           DAMAGED(error, "its colour masks make no sense");
}

static bool read_legacy(const DdsHeader *header, StoredFormat *stored, Image *image, Error *error) {
    const bool has_fourcc = header->pixel_flags & DDS_PIXEL_FOURCC;
    if (!(has_fourcc ? find_fourcc : find_masks)(header, stored, error)) {
        return false;
    }
    stored_format_describe(stored, image);
    image->premultiplied = has_fourcc && (header->fourcc == FOURCC('D', 'X', 'T', '2') ||
                                          header->fourcc == FOURCC('D', 'X', 'T', '4'));
    if (header->caps2 & DDS_CAPS2_CUBE) {
        if ((header->caps2 & DDS_CAPS2_ALL_FACES) != DDS_CAPS2_ALL_FACES) {
            return FAIL(error, "a cube map that lacks some faces is not supported");
        }
        image->faces = CUBE_FACES;
    } else if (header->caps2 & DDS_CAPS2_VOLUME) {
        image->volume = true;
        image->layers = header->depth;
    }
    // Not as normals: the flag is also set on files that keep X in alpha.
    if (header->pixel_flags >> DDS_PIXEL_NORMAL_BIT || stored->packing.type == FIELDS_SIGNED) {
        state_usage(image, USAGE_DATA);
    }
    return image_check_limits(image, error);
}

static size_t row_stride(const StoredFormat *stored, const Image *image, uint32_t level,
                         size_t alignment) {
    return (stored_row_size(stored, image, level) + alignment - 1) / alignment * alignment;
}

static uint64_t stored_size(const StoredFormat *stored, const Image *image, size_t alignment) {
    uint64_t size = 0;
    for (uint32_t level = 0; level < image->levels; level++) {
        size += row_stride(stored, image, level, alignment) * stored_row_count(image, level);
    }
    return size;
}

// Each face of each layer has its whole chain; a volume has each level whole.
static bool read_surfaces(Reader *file, const StoredFormat *stored, Image *image, Error *error) {
    // Rows should be packed, but some old writers pad them to four bytes. Only the size tells.
    const size_t alignment = reader_left(file) == stored_size(stored, image, 4) ? 4 : 1;
    if (reader_left(file) < stored_size(stored, image, alignment)) {
        return CUT_OFF(error);
    }
    if (!image_allocate(image, error)) {
        return false;
    }
    const uint32_t chains = image->volume ? 1 : image->layers * image->faces;
    for (uint32_t chain = 0; chain < chains; chain++) {
        for (uint32_t level = 0; level < image->levels; level++) {
            const size_t stride = row_stride(stored, image, level, alignment);
            const size_t rows = stored_row_count(image, level) / chains;
            stored_rows_unpack(stored, image, level, read_bytes(file, stride * rows), stride, rows,
                               image->data[level] + chain * image_surface_size(image, level));
        }
    }
    return true;
}

bool decode_dds(Reader *file, Image *image, Error *error) {
    DdsHeader header;
    if (!read_into(file, &header, sizeof header)) {
        return CUT_OFF(error);
    }
    if (header.size != sizeof header - sizeof header.magic) {
        return DAMAGED(error, "its header claims %u bytes, not 124", header.size);
    }
    image->width = header.width;
    image->height = header.height;
    image->levels = header.levels; // writers forget the flag that should vouch for it
    image->origin.fixes_levels = true;
    StoredFormat stored;
    const bool is_extended = header.pixel_flags & DDS_PIXEL_FOURCC && header.fourcc == DDS_DX10;
    if (!(is_extended ? read_extension(file, &header, &stored, image, error)
                      : read_legacy(&header, &stored, image, error))) {
        return false;
    }
    // Tools that edit a file keep the tag, so it counts only where the format itself is silent.
    if (header.usage_tag == DDS_USAGE_TAG && header.usage <= USAGE_NORMAL &&
        (!is_extended || (image->usage == USAGE_DATA && header.usage == USAGE_NORMAL))) {
        state_usage(image, (Usage)header.usage);
    }
    // One channel is grey, whether the file calls it red or alpha: both are used for masks.
    if (format_info(image->format)->channels == 1 || strcmp(image->swizzle, "r001") == 0) {
        strcpy(image->swizzle, "rrr1");
    }
    return read_surfaces(file, &stored, image, error);
}

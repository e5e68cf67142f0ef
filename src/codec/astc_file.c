#include "codec/astc_file.h"

#include "codec/stored_format.h"

typedef struct AstcHeader {
    uint8_t magic[4], block[3], extents[3][3];
} AstcHeader;

static uint32_t extent_of(const uint8_t bytes[3]) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16;
}

static PixelFormat format_of(const AstcHeader *header) {
    for (PixelFormat format = FORMAT_ASTC; format < FORMAT_ASTC_HDR; format++) {
        const FormatInfo *info = format_info(format);
        if (info->block_width == header->block[0] && info->block_height == header->block[1] &&
            header->block[2] == 1) {
            return format;
        }
    }
    return FORMAT_COUNT;
}

bool decode_astc_file(Reader *file, Image *image, Error *error) {
    AstcHeader header;
    if (!read_into(file, &header, sizeof header)) {
        return CUT_OFF(error);
    }
    const PixelFormat format = format_of(&header);
    if (format == FORMAT_COUNT) {
        return FAIL(error,
                    "blocks of %u x %u x %u are not supported; export it with two-dimensional ones",
                    header.block[0], header.block[1], header.block[2]);
    }
    stored_format_describe(stored_format_of(format), image);
    image->width = extent_of(header.extents[0]);
    image->height = extent_of(header.extents[1]);
    image->layers = extent_of(header.extents[2]);
    image->volume = image->layers > 1;
    if (!image_check_limits(image, error)) {
        return false;
    }
    if (reader_left(file) < image_size(image)) {
        return CUT_OFF(error);
    }
    return image_allocate(image, error) &&
           read_into(file, image->data[0], image_level_size(image, 0));
}

#include "codec/decoders.h"

#include "image/convert.h"
#include "image/orient.h"

#include <libexif/exif-data.h>
#include <string.h>

void describe_channels(Image *image, Component component, uint32_t channels) {
    static const char swizzles[][5] = {"rrr1", "rrrg", "rgb1", "rgba"};
    static const char *const names[] = {"L", "LA", "RGB", "RGBA"};
    static const char *const depths[] = {"8", "16", "16F", "32F"};
    image->format = format_with(component, channels);
    memcpy(image->swizzle, swizzles[channels - 1], sizeof image->swizzle);
    g_snprintf(image->origin.format, sizeof image->origin.format, "%s%s", names[channels - 1],
               depths[component]);
}

void state_usage(Image *image, Usage usage) {
    image_set_usage(image, usage);
    image->origin.states_color_space = true;
}

void ignore_blank_alpha(Image *image) {
    static const char channels[] = "rgba";
    const char *alpha = strchr(channels, image->swizzle[3]);
    if (!alpha) {
        return;
    }
    const FormatInfo *format = format_info(image->format);
    const size_t channel_bytes = format->block_bytes / format->channels;
    const size_t size = image_level_size(image, 0);
    for (size_t at = (size_t)(alpha - channels) * channel_bytes; at < size;
         at += format->block_bytes) {
        for (size_t i = 0; i < channel_bytes; i++) {
            if (image->data[0][at + i]) {
                return;
            }
        }
    }
    image->swizzle[3] = '1';
}

bool straighten_alpha(Image *image, Error *error) {
    if (!image_to_working_format(image, error)) {
        return false;
    }
    image->color_space = COLOR_SPACE_LINEAR;
    image->premultiplied = image->origin.premultiplied = true;
    image_unpremultiply(image);
    return true;
}

bool apply_exif_orientation(Image *image, const uint8_t *exif, size_t size, Error *error) {
    static const uint8_t header[] = {'E', 'x', 'i', 'f', 0, 0};
    g_autoptr(GByteArray) block = g_byte_array_new();
    if (size < sizeof header || memcmp(exif, header, sizeof header) != 0) {
        g_byte_array_append(block, header, sizeof header);
    }
    // libexif reads no more than fits in a JPEG segment.
    g_byte_array_append(block, exif, (guint)MIN(size, (size_t)UINT16_MAX));
    ExifData *data = exif_data_new_from_data(block->data, block->len);
    if (!data) {
        return FAIL(error, "out of memory");
    }
    const ExifEntry *entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    uint32_t orientation = 1;
    if (entry && entry->size >= 2) {
        const ExifByteOrder order = exif_data_get_byte_order(data);
        orientation = entry->format == EXIF_FORMAT_LONG ? exif_get_long(entry->data, order)
                                                        : exif_get_short(entry->data, order);
    }
    exif_data_unref(data);
    return image_apply_orientation(image, orientation, error);
}

#include "codec/exif.h"

#include "image/orient.h"

#include <libexif/exif-data.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ExifData, exif_data_unref)

static uint32_t get_number(ExifData *data, ExifIfd directory, ExifTag tag) {
    const ExifEntry *entry = exif_content_get_entry(data->ifd[directory], tag);
    if (!entry || entry->size < 2) {
        return 0;
    }
    const ExifByteOrder order = exif_data_get_byte_order(data);
    return entry->format == EXIF_FORMAT_LONG ? exif_get_long(entry->data, order)
                                             : exif_get_short(entry->data, order);
}

static bool says_adobe_rgb(ExifData *data) {
    enum { SRGB = 1 }; // an editor that converts to sRGB sets this, and leaves the index behind
    const ExifEntry *index = exif_content_get_entry(data->ifd[EXIF_IFD_INTEROPERABILITY],
                                                    EXIF_TAG_INTEROPERABILITY_INDEX);
    return index && index->size >= 3 && memcmp(index->data, "R03", 3) == 0 &&
           get_number(data, EXIF_IFD_EXIF, EXIF_TAG_COLOR_SPACE) != SRGB;
}

bool apply_exif(Image *image, Reader exif, Error *error) {
    static const uint8_t header[] = {'E', 'x', 'i', 'f', 0, 0};
    if (exif.size == 0) {
        return true;
    }
    g_autoptr(GByteArray) block = g_byte_array_new();
    if (exif.size < sizeof header || memcmp(exif.bytes, header, sizeof header) != 0) {
        g_byte_array_append(block, header, sizeof header);
    }
    // libexif reads no more than fits in a JPEG segment.
    g_byte_array_append(block, exif.bytes, (guint)MIN(exif.size, (size_t)UINT16_MAX));
    g_autoptr(ExifData) data = exif_data_new_from_data(block->data, block->len);
    if (!data) {
        return FAIL(error, "out of memory");
    }
    if (!image->profile && says_adobe_rgb(data)) {
        image->profile = profile_from_statement(PRIMARIES_ADOBE_RGB, CURVE_GAMMA, 563.0 / 256);
    }
    return image_apply_orientation(image, get_number(data, EXIF_IFD_0, EXIF_TAG_ORIENTATION),
                                   error);
}

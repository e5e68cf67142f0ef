#include "codec/tga_writer.h"

#include "base/limits.h"

#include <errno.h>
#include <string.h>

enum { TRUE_COLOR = 2, GREY = 3, STRAIGHT_ALPHA = 3 };
enum { HEADER_SIZE = 18, EXTENSION_SIZE = 495 };

_Static_assert(LIMIT_IMAGE_SIDE <= UINT16_MAX, "the header holds any side");

static void write_header(const Image *image, uint32_t channels, FILE *stream) {
    const uint8_t header[HEADER_SIZE] = {
        [2] = channels == 1 ? GREY : TRUE_COLOR,
        [12] = (uint8_t)image->width,
        [13] = (uint8_t)(image->width >> 8),
        [14] = (uint8_t)image->height,
        [15] = (uint8_t)(image->height >> 8),
        [16] = (uint8_t)(8 * channels),
        [17] = channels == 4 ? 8 : 0, // bits of alpha
    };
    fwrite(header, 1, sizeof header, stream);
}

static void write_rows(const Image *image, uint32_t channels, FILE *stream) {
    const size_t row_size = (size_t)image->width * channels;
    g_autofree uint8_t *stored = g_malloc(row_size);
    for (size_t y = image->height; y > 0 && !ferror(stream); y--) {
        const uint8_t *row = image->data[0] + (y - 1) * row_size;
        memcpy(stored, row, row_size);
        for (size_t i = 0; channels >= 3 && i < row_size; i += channels) { // blue comes first
            stored[i] = row[i + 2];
            stored[i + 2] = row[i];
        }
        fwrite(stored, 1, row_size, stream);
    }
}

// Some readers go by the header's alpha bits, and others by the extension area of version 2.
static void write_ending(uint64_t offset, bool has_alpha, FILE *stream) {
    static const char signature[] = "TRUEVISION-XFILE.";
    static const uint8_t extension[EXTENSION_SIZE] = {EXTENSION_SIZE & 0xFF, EXTENSION_SIZE >> 8,
                                                      [EXTENSION_SIZE - 1] = STRAIGHT_ALPHA};
    uint32_t offsets[2] = {0}; // of the extension area and the developer's
    if (has_alpha && offset <= UINT32_MAX) {
        offsets[0] = GUINT32_TO_LE((uint32_t)offset);
        fwrite(extension, 1, sizeof extension, stream);
    }
    fwrite(offsets, 1, sizeof offsets, stream);
    fwrite(signature, 1, sizeof signature, stream);
}

bool tga_write(const Image *image, FILE *stream, Error *error) {
    const uint32_t channels = format_info(image->format)->channels;
    g_assert(image->format == format_with(COMPONENT_U8, channels) && channels != 2);
    write_header(image, channels, stream);
    write_rows(image, channels, stream);
    write_ending(HEADER_SIZE + image_surface_size(image, 0), channels == 4, stream);
    return !ferror(stream) || FAIL(error, "cannot write: %s", g_strerror(errno));
}

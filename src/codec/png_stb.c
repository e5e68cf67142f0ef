// stb_image tests no checksum, inflates without limit, and takes flags for CgBI that all threads
// share. So it never sees the file, only a plain PNG made from what has been checked and inflated.
#include "codec/png_stb.h"

#include "os/memory.h"

#include <stb_image.h>
#include <string.h>

enum { STORED_HEADER = 5, STORED_MOST = UINT16_MAX, ROOM_FOR_CHUNKS = 128 };

static uint8_t *put_bytes(uint8_t *out, const void *bytes, size_t size) {
    memmove(out, bytes, size);
    return out + size;
}

static uint8_t *put_u32(uint8_t *out, size_t value) {
    return put_bytes(out, &(uint32_t){GUINT32_TO_BE((uint32_t)value)}, 4);
}

static uint8_t *start_chunk(uint8_t *out, const char *type, size_t size) {
    return put_bytes(put_u32(out, size), type, 4);
}

static uint8_t *put_unread_checksum(uint8_t *out) {
    return put_u32(out, 0);
}

// stb_image would make up the colours that a short palette lacks, so it is shown indices as grey.
static uint8_t *put_header(uint8_t *out, const PngChunks *png) {
    const bool is_paletted = png->color_type == PNG_PALETTE;
    const uint8_t layout[] = {(uint8_t)png->depth,
                              (uint8_t)(is_paletted ? PNG_GREY : png->color_type), 0, 0,
                              png->interlaced};
    out = start_chunk(put_bytes(out, "\x89PNG\r\n\x1A\n", 8), "IHDR", 8 + sizeof layout);
    out = put_u32(put_u32(out, png->width), png->height);
    out = put_unread_checksum(put_bytes(out, layout, sizeof layout));
    if (png->transparency.size && !is_paletted) {
        out = start_chunk(out, "tRNS", png->transparency.size);
        out = put_unread_checksum(put_bytes(out, png->transparency.bytes, png->transparency.size));
    }
    return out;
}

static size_t stored_size(size_t size) {
    return size + (size + STORED_MOST - 1) / STORED_MOST * STORED_HEADER;
}

// A zlib stream of blocks that are stored as they are. `rows` may lie further on in `out`.
static uint8_t *put_rows(uint8_t *out, const uint8_t *rows, size_t size) {
    out = put_bytes(start_chunk(out, "IDAT", 2 + stored_size(size) + 4), "\x78\x01", 2);
    for (size_t at = 0; at < size; at += STORED_MOST) {
        const size_t count = MIN(size - at, STORED_MOST);
        const uint8_t header[STORED_HEADER] = {at + count == size, (uint8_t)count,
                                               (uint8_t)(count >> 8), (uint8_t)~count,
                                               (uint8_t)(~count >> 8)};
        out = put_bytes(put_bytes(out, header, sizeof header), rows + at, count);
    }
    // The stream's checksum is also the spare bytes that stb_image needs after the last block.
    return put_unread_checksum(put_unread_checksum(out));
}

// It counts samples up to 2^30, and bytes in an int.
static bool fits_stb(const PngChunks *png, size_t file_size) {
    const uint64_t pixels = (uint64_t)png->width * png->height;
    const bool has_key = png->transparency.size && png->color_type != PNG_PALETTE;
    const uint64_t bytes = pixels * (png->samples + has_key) * (png->depth == 16 ? 2 : 1);
    return pixels * png->samples <= 1U << 30 && MAX(bytes, file_size) <= INT_MAX;
}

uint8_t *png_stb_decode(const PngChunks *png, Error *error) {
    const size_t size = png_filtered_size(png), capacity = stored_size(size) + ROOM_FOR_CHUNKS;
    if (!fits_stb(png, capacity)) {
        error_set(error,
                  "it is too large for its kind; export it with no interlacing or colour key");
        return NULL;
    }
    g_autofree uint8_t *file = allocate_pixels(capacity);
    if (!file) {
        error_set(error, "out of memory");
        return NULL;
    }
    uint8_t *rows = file + capacity - size;
    if (!png_inflate(png, rows, error)) {
        return NULL;
    }
    const uint8_t *end =
        put_unread_checksum(start_chunk(put_rows(put_header(file, png), rows, size), "IEND", 0));
    int width, height, channels;
    void *samples = NULL;
    if (png->depth == 16) {
        samples = stbi_load_16_from_memory(file, (int)(end - file), &width, &height, &channels, 0);
    } else {
        samples = stbi_load_from_memory(file, (int)(end - file), &width, &height, &channels, 0);
    }
    // Nothing else is left that can go wrong.
    if (!samples && g_strcmp0(stbi_failure_reason(), "Corrupt PNG") == 0) {
        (void)DAMAGED(error, "a row has an unknown filter");
    } else if (!samples) {
        error_set(error, "out of memory");
    }
    return samples;
}

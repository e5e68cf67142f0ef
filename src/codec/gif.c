// The first frame of a GIF, through stb_image.
#include "codec/gif.h"

#include "image/convert.h"

#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

static void skip_palette(Reader *file, uint32_t flags) {
    read_bytes(file, flags & 0x80 ? 3U << ((flags & 7) + 1) : 0);
}

// stb_image reads zeros past the end and makes pixels of them, so the blocks are walked first.
static bool is_whole(Reader file) {
    enum { FRAME = 0x2C, EXTENSION = 0x21, SCREEN_FLAGS = 10 };
    reader_seek(&file, SCREEN_FLAGS);
    const uint32_t flags = read_u8(&file);
    read_u16(&file); // background and aspect
    skip_palette(&file, flags);
    bool ends_in_frame = false; // some writers leave out the trailer
    while (!file.overrun && reader_left(&file) > 0) {
        const uint32_t block = read_u8(&file);
        if (block != FRAME && block != EXTENSION) {
            return true;
        }
        ends_in_frame = block == FRAME;
        if (block == FRAME) {
            read_bytes(&file, 8); // its rectangle
            skip_palette(&file, read_u8(&file));
        }
        read_u8(&file); // the code size, or the kind of extension
        for (uint32_t length; (length = read_u8(&file)) != 0;) {
            read_bytes(&file, length);
        }
    }
    return ends_in_frame && !file.overrun;
}

bool decode_gif(Reader *file, Image *image, Error *error) {
    enum { SCREEN_SIZE = 6, BACKGROUND_INDEX = 11 };
    if (!is_whole(*file)) {
        return CUT_OFF(error);
    }
    reader_seek(file, SCREEN_SIZE);
    image->width = read_u16(file);
    image->height = read_u16(file);
    image->format = FORMAT_RGBA8;
    g_strlcpy(image->origin.format, "8-bit palette", sizeof image->origin.format);
    if (!image_check_limits(image, error)) {
        return false;
    }
    g_autofree uint8_t *copy = g_try_malloc(file->size);
    if (!copy) {
        return FAIL(error, "out of memory");
    }
    // What the frame doesn't cover then stays transparent, as it does in a browser. stb_image would
    // paint it in the background colour, with red and blue exchanged.
    memcpy(copy, file->bytes, file->size);
    copy[BACKGROUND_INDEX] = 0;
    int width, height, channels;
    image->data[0] = stbi_load_from_memory(copy, (int)MIN(file->size, (size_t)INT_MAX), &width,
                                           &height, &channels, 4);
    if (!image->data[0]) {
        return FAIL(error, "cannot decode it: %s", stbi_failure_reason());
    }
    // GIF has no alpha channel, only a mark for holes.
    image->swizzle[3] = image_is_translucent(image) ? 'a' : '1';
    return true;
}

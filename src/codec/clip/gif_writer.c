// Through giflib. Each frame has a palette of its own.
#include "codec/clip/gif_writer.h"

#include "codec/clip/change.h"
#include "codec/clip/palette.h"

#include <gif_lib.h>
#include <string.h>

enum {
    UNCHANGED = GIF_COLORS, // the transparent index
    MARK_OFFSET = 35,       // after the screen's descriptor, the loop, and the comment's own start
};

static int append(GifFileType *gif, const GifByteType *bytes, int size) {
    if (gif->UserData) {
        g_byte_array_append(gif->UserData, bytes, (guint)size);
    }
    return size;
}

// With no trailer, since this is only a part of the file.
static void close_part(GifFileType *gif) {
    gif->UserData = NULL;
    EGifCloseFile(gif, NULL);
}

static bool write_start(FILE *stream, uint32_t width, uint32_t height, Error *error) {
    static const uint8_t loop_for_ever[] = {1, 0, 0};
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    GifFileType *gif = EGifOpen(bytes, append, NULL);
    if (!gif) {
        return FAIL(error, "out of memory");
    }
    EGifSetGifVersion(gif, true);
    EGifPutScreenDesc(gif, (int)width, (int)height, 8, 0, NULL);
    EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE);
    EGifPutExtensionBlock(gif, strlen("NETSCAPE2.0"), "NETSCAPE2.0");
    EGifPutExtensionBlock(gif, sizeof loop_for_ever, loop_for_ever);
    EGifPutExtensionTrailer(gif);
    EGifPutComment(gif, CLIP_MARK);
    close_part(gif);
    fwrite(bytes->data, 1, bytes->len, stream);
    return true;
}

static void write_end(FILE *stream, G_GNUC_UNUSED uint64_t frame_bytes) {
    fputc(';', stream);
}

static bool is_marked(const uint8_t *head) {
    return memcmp(head + MARK_OFFSET, CLIP_MARK, strlen(CLIP_MARK)) == 0;
}

static bool pixel_changes(const ClipFrame *frame, int32_t x, int32_t y) {
    return !frame->previous ||
           memcmp(frame_pixel(frame->image, x, y), frame_pixel(frame->previous, x, y), 3) != 0;
}

static bool put_frame(GifFileType *gif, const ClipFrame *frame, GifPalette *palette) {
    const Rect rect = frame_changed_rect(frame, 16);
    const GraphicsControlBlock control = {.DisposalMode = DISPOSE_DO_NOT,
                                          .DelayTime = (int)frame->ticks,
                                          .TransparentColor =
                                              frame->previous ? UNCHANGED : NO_TRANSPARENT_COLOR};
    uint8_t extension[4];
    EGifGCBToExtension(&control, extension);
    GifColorType colors[GIF_COLORS + 1] = {0};
    memcpy(colors, palette->colors, sizeof palette->colors);
    const ColorMapObject map = {.ColorCount = GIF_COLORS + 1, .BitsPerPixel = 8, .Colors = colors};
    bool put = EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, sizeof extension, extension) &&
               EGifPutImageDesc(gif, rect.x, rect.y, rect.width, rect.height, false, &map);
    g_autofree uint8_t *row = g_malloc((size_t)rect.width);
    for (int32_t y = rect.y; put && y < rect.y + rect.height; y++) {
        for (int32_t x = rect.x; x < rect.x + rect.width; x++) {
            const uint8_t *rgb = frame_pixel(frame->image, x, y);
            row[x - rect.x] = pixel_changes(frame, x, y)
                                  ? gif_palette_index(palette, rgb, (uint32_t)x, (uint32_t)y)
                                  : UNCHANGED;
        }
        put = EGifPutLine(gif, row, rect.width);
    }
    return put;
}

static bool encode(const ClipFrame *frame, GByteArray *bytes, Error *error) {
    g_auto(GifPalette) palette = {0};
    GifFileType *gif =
        gif_palette_choose(&palette, frame->image) ? EGifOpen(bytes, append, NULL) : NULL;
    const bool put = gif && put_frame(gif, frame, &palette);
    if (gif) {
        close_part(gif);
    }
    return put || FAIL(error, "out of memory");
}

const ClipFormat CLIP_GIF = {.name = "GIF",
                             .extension = ".gif",
                             .ticks_a_second = 100,
                             .least_ticks = 2,
                             .most_side = UINT16_MAX,
                             .most_bytes = UINT64_MAX,
                             .write_start = write_start,
                             .encode = encode,
                             .write_end = write_end,
                             .is_marked = is_marked};

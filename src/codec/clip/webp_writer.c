// libwebp encodes the pictures. Its WebPAnimEncoder would hold the whole file, twice, and use one
// core, so the few chunks round them are written here.
#include "codec/clip/webp_writer.h"

#include "codec/clip/change.h"

#include <string.h>
#include <webp/demux.h>
#include <webp/encode.h>

enum {
    MACROBLOCK = 16,
    MARK_OFFSET = 44, // after RIFF's header, VP8X and ANIM
    START_SIZE = MARK_OFFSET + 8 + sizeof CLIP_MARK - 1,
    FRAME_HEADER_SIZE = 16,
};

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WebPPicture, WebPPictureFree)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WebPMemoryWriter, WebPMemoryWriterClear)

static void add_number(GByteArray *bytes, uint64_t number, uint32_t size) {
    const uint64_t little = GUINT64_TO_LE(number);
    g_byte_array_append(bytes, (const uint8_t *)&little, size);
}

static void add_chunk_start(GByteArray *bytes, const char name[4], uint64_t size) {
    g_byte_array_append(bytes, (const uint8_t *)name, 4);
    add_number(bytes, size, 4);
}

static bool write_start(FILE *stream, uint32_t width, uint32_t height, G_GNUC_UNUSED Error *error) {
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    add_chunk_start(bytes, "RIFF", 0); // its size comes at the end
    g_byte_array_append(bytes, (const uint8_t *)"WEBP", 4);
    add_chunk_start(bytes, "VP8X", 10);
    add_number(bytes, ANIMATION_FLAG | ALPHA_FLAG, 4);
    add_number(bytes, width - 1, 3);
    add_number(bytes, height - 1, 3);
    add_chunk_start(bytes, "ANIM", 6);
    add_number(bytes, 0xff000000, 4);                  // a black background, which never shows
    add_number(bytes, 0, 2);                           // no limit to the loops
    add_chunk_start(bytes, "MIPW", strlen(CLIP_MARK)); // readers pass over a chunk they don't know
    g_byte_array_append(bytes, (const uint8_t *)CLIP_MARK, strlen(CLIP_MARK));
    g_assert(bytes->len == START_SIZE);
    fwrite(bytes->data, 1, bytes->len, stream);
    return true;
}

static void write_end(FILE *stream, uint64_t frame_bytes) {
    const uint32_t size = GUINT32_TO_LE((uint32_t)(START_SIZE + frame_bytes - 8));
    fseek(stream, 4, SEEK_SET);
    fwrite(&size, sizeof size, 1, stream);
}

static bool is_marked(const uint8_t *head) {
    return memcmp(head + MARK_OFFSET, "MIPW", 4) == 0 &&
           memcmp(head + MARK_OFFSET + 8, CLIP_MARK, strlen(CLIP_MARK)) == 0;
}

static uint32_t argb_of(uint32_t alpha, uint32_t red, uint32_t green, uint32_t blue) {
    return alpha << 24 | red << 16 | green << 8 | blue;
}

static uint32_t hidden_mean(const Image *image, Rect block) {
    const uint32_t count = (uint32_t)(block.width * block.height);
    uint32_t sums[3] = {0};
    for (int32_t y = block.y; y < block.y + block.height; y++) {
        const uint8_t *row = frame_pixel(image, block.x, y);
        for (int32_t i = 0; i < 3 * block.width; i++) {
            sums[i % 3] += row[i];
        }
    }
    return argb_of(0, sums[0] / count, sums[1] / count, sums[2] / count);
}

// A macroblock that has not changed is transparent and flat, and costs next to nothing. It has its
// own mean colour, since a decoder blends that into the edge of the next.
static void copy_block(const ClipFrame *frame, Rect rect, Rect block, WebPPicture *picture) {
    const bool changes = frame_changes_in(frame, block);
    const uint32_t hidden = changes ? 0 : hidden_mean(frame->image, block);
    for (int32_t y = block.y; y < block.y + block.height; y++) {
        uint32_t *row = picture->argb + (ptrdiff_t)(y - rect.y) * picture->argb_stride;
        for (int32_t x = block.x; x < block.x + block.width; x++) {
            const uint8_t *rgb = frame_pixel(frame->image, x, y);
            row[x - rect.x] = changes ? argb_of(UINT8_MAX, rgb[0], rgb[1], rgb[2]) : hidden;
        }
    }
}

static bool encode_picture(const ClipFrame *frame, Rect rect, WebPMemoryWriter *writer) {
    WebPConfig config;
    g_auto(WebPPicture) picture = {0};
    if (!WebPConfigInit(&config) || !WebPPictureInit(&picture)) {
        return false;
    }
    if (frame->quality == CLIP_LOSSLESS) {
        WebPConfigLosslessPreset(&config, 2);
    } else {
        config.quality = (float)frame->quality;
        config.exact = true;         // keeps the colour of what is transparent
        config.use_sharp_yuv = true; // keeps coloured edges from bleeding
    }
    picture.use_argb = true;
    picture.width = rect.width;
    picture.height = rect.height;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = writer;
    if (!WebPPictureAlloc(&picture)) {
        return false;
    }
    for (int32_t y = 0; y < rect.height; y += MACROBLOCK) {
        for (int32_t x = 0; x < rect.width; x += MACROBLOCK) {
            const Rect block = {.x = rect.x + x,
                                .y = rect.y + y,
                                .width = MIN(MACROBLOCK, rect.width - x),
                                .height = MIN(MACROBLOCK, rect.height - y)};
            copy_block(frame, rect, block, &picture);
        }
    }
    return WebPEncode(&config, &picture);
}

static bool encode(const ClipFrame *frame, GByteArray *bytes, Error *error) {
    const Rect rect = frame_changed_rect(frame, MACROBLOCK);
    g_auto(WebPMemoryWriter) still = {0};
    if (!encode_picture(frame, rect, &still)) {
        return FAIL(error, "libwebp cannot encode a frame of this size; lower --resolution");
    }
    // A frame holds the same chunks as a still picture.
    WebPDemuxer *demuxer = WebPDemux(&(WebPData){.bytes = still.mem, .size = still.size});
    WebPIterator picture;
    const bool found = demuxer && WebPDemuxGetFrame(demuxer, 1, &picture);
    if (found) {
        add_chunk_start(bytes, "ANMF", FRAME_HEADER_SIZE + picture.fragment.size);
        add_number(bytes, (uint32_t)rect.x / 2, 3);
        add_number(bytes, (uint32_t)rect.y / 2, 3);
        add_number(bytes, (uint32_t)rect.width - 1, 3);
        add_number(bytes, (uint32_t)rect.height - 1, 3);
        add_number(bytes, frame->ticks, 3);
        add_number(bytes, 0, 1); // blended over the frame before, and left there
        g_byte_array_append(bytes, picture.fragment.bytes, (guint)picture.fragment.size);
    }
    WebPDemuxDelete(demuxer);
    return found || FAIL(error, "out of memory");
}

const ClipFormat CLIP_WEBP = {.name = "WebP",
                              .extension = ".webp",
                              .ticks_a_second = 1000,
                              .least_ticks = 11,
                              .most_side = WEBP_MAX_DIMENSION,
                              .most_bytes = UINT32_MAX - 2 * START_SIZE,
                              .has_quality = true,
                              .write_start = write_start,
                              .encode = encode,
                              .write_end = write_end,
                              .is_marked = is_marked};

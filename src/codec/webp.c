// WebP, through libwebp.
#include "codec/webp.h"

#include "codec/exif.h"
#include "image/convert.h"

#include <string.h>
#include <webp/decode.h>
#include <webp/demux.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(WebPDemuxer, WebPDemuxDelete)

static Reader find_chunk(const WebPDemuxer *webp, const char *name) {
    WebPChunkIterator found;
    return WebPDemuxGetChunk(webp, name, 1, &found)
               ? (Reader){.bytes = found.chunk.bytes, .size = found.chunk.size}
               : (Reader){0};
}

static const Profile *find_profile(const WebPDemuxer *webp) {
    const Reader icc = find_chunk(webp, "ICCP");
    return icc.size > 0 ? profile_from_icc(icc.bytes, icc.size) : NULL;
}

// A chunk of odd size is followed by a byte of padding, which is all the end marker that WebP has.
static bool lacks_only_padding(Reader file) {
    enum { FIRST_CHUNK = 12, FRAME_HEADER = 16 };
    reader_seek(&file, FIRST_CHUNK);
    for (;;) {
        const uint32_t name = read_u32(&file), stated = read_u32(&file);
        // A frame of an animation holds chunks of its own.
        const uint32_t size = name == FOURCC('A', 'N', 'M', 'F') ? FRAME_HEADER : stated;
        if (!read_bytes(&file, size) || reader_left(&file) == 0) {
            return !file.overrun && size % 2 == 1;
        }
        read_bytes(&file, size % 2);
    }
}

// The file itself, or a padded copy. NULL if it lacks more.
static GBytes *whole_file(Reader file, Error *error) {
    reader_seek(&file, 4);
    const size_t claimed = read_u32(&file);
    if (claimed <= reader_left(&file)) {
        return g_bytes_new_static(file.bytes, file.size);
    }
    if (claimed > reader_left(&file) + 1 || !lacks_only_padding(file)) {
        (void)CUT_OFF(error);
        return NULL;
    }
    uint8_t *padded = g_malloc0(file.size + 1);
    return g_bytes_new_take(memcpy(padded, file.bytes, file.size), file.size + 1);
}

static WebPData data_of(GBytes *file) {
    return (WebPData){g_bytes_get_data(file, NULL), g_bytes_get_size(file)};
}

// In a lossless picture, the bit that says so is only a hint.
static bool may_have_alpha(const WebPIterator *frame) {
    enum { LOSSLESS = 2 };
    WebPBitstreamFeatures features = {0};
    WebPGetFeatures(frame->fragment.bytes, frame->fragment.size, &features);
    return frame->has_alpha || features.format == LOSSLESS;
}

bool decode_webp(Reader *file, Image *image, Error *error) {
    g_autoptr(GBytes) whole = whole_file(*file, error);
    if (!whole) {
        return false;
    }
    const WebPData data = data_of(whole);
    if (data.size > file->size) {
        warn_of_missing_end(image);
    }
    g_autoptr(WebPDemuxer) webp = WebPDemux(&data);
    WebPIterator frame;
    if (!webp || !WebPDemuxGetFrame(webp, 1, &frame)) {
        return DAMAGED(error, "its chunks make no sense");
    }
    image->width = WebPDemuxGetI(webp, WEBP_FF_CANVAS_WIDTH);
    image->height = WebPDemuxGetI(webp, WEBP_FF_CANVAS_HEIGHT);
    image->origin.frames = WebPDemuxGetI(webp, WEBP_FF_FRAME_COUNT);
    image->profile = find_profile(webp);
    const bool covers_canvas =
        (uint32_t)frame.width == image->width && (uint32_t)frame.height == image->height;
    const uint32_t channels = may_have_alpha(&frame) || !covers_canvas ? 4 : 3;
    describe_channels(image, COMPONENT_U8, channels);
    if (!image_allocate(image, error)) {
        return false;
    }
    const size_t size = image_level_size(image, 0), stride = (size_t)image->width * channels;
    if (!covers_canvas) {
        memset(image->data[0], 0, size);
    }
    const size_t start = (size_t)frame.y_offset * stride + (size_t)frame.x_offset * channels;
    if (!(channels == 4 ? WebPDecodeRGBAInto
                        : WebPDecodeRGBInto)(frame.fragment.bytes, frame.fragment.size,
                                             image->data[0] + start, size - start, (int)stride)) {
        return DAMAGED(error, "its pixels do not decode");
    }
    if (channels == 4 && !frame.has_alpha && !image_is_translucent(image)) {
        describe_channels(image, COMPONENT_U8, 3);
        image->format = FORMAT_RGBA8;
    }
    return apply_exif(image, find_chunk(webp, "EXIF"), error);
}

// libwebp owns the canvas, and does the blending and the disposal.
typedef struct WebpReel {
    Reel reel;
    GBytes *file;
    WebPAnimDecoder *decoder;
} WebpReel;

static bool advance(Reel *reel, uint32_t index, Error *error) {
    WebPAnimDecoder *decoder = ((WebpReel *)reel)->decoder;
    if (index == 0) {
        WebPAnimDecoderReset(decoder);
    }
    return WebPAnimDecoderGetNext(decoder, &reel->canvas.data[0], &(int){0}) ||
           DAMAGED(error, "its pixels do not decode");
}

static void destroy(Reel *reel) {
    WebPAnimDecoderDelete(((WebpReel *)reel)->decoder);
    g_bytes_unref(((WebpReel *)reel)->file);
    g_array_unref(reel->delays);
    g_free(reel);
}

Reel *open_webp(Reader file, Error *error) {
    g_autoptr(GBytes) whole = whole_file(file, error);
    if (!whole) {
        return NULL;
    }
    const WebPData data = data_of(whole);
    g_autoptr(WebPDemuxer) webp = WebPDemux(&data);
    WebPIterator frame;
    if (!webp || !WebPDemuxGetFrame(webp, 1, &frame)) {
        (void)DAMAGED(error, "its chunks make no sense");
        return NULL;
    }
    Reel reel = {.canvas = {.width = WebPDemuxGetI(webp, WEBP_FF_CANVAS_WIDTH),
                            .height = WebPDemuxGetI(webp, WEBP_FF_CANVAS_HEIGHT),
                            .format = FORMAT_RGBA8,
                            .profile = find_profile(webp)},
                 .exif = find_chunk(webp, "EXIF"),
                 .may_have_new_holes = true,
                 .advance = advance,
                 .destroy = destroy};
    if (!image_check_limits(&reel.canvas, error)) {
        return NULL;
    }
    WebPAnimDecoder *decoder = WebPAnimDecoderNew(&data, NULL); // its default is straight RGBA
    if (!decoder) {
        error_set(error, "out of memory for its frames");
        return NULL;
    }
    reel.delays = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    do {
        const uint32_t milliseconds = (uint32_t)frame.duration;
        g_array_append_val(reel.delays, milliseconds);
    } while (WebPDemuxNextFrame(&frame));
    return g_memdup2(&(WebpReel){.reel = reel, .file = g_bytes_ref(whole), .decoder = decoder},
                     sizeof(WebpReel));
}

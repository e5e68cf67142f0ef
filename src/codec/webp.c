// WebP, through libwebp.
#include "codec/webp.h"

#include "codec/exif.h"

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

bool decode_webp(Reader *file, Image *image, Error *error) {
    reader_seek(file, 4);
    if (!read_bytes(file, read_u32(file))) {
        return CUT_OFF(error);
    }
    g_autoptr(WebPDemuxer) webp = WebPDemux(&(WebPData){file->bytes, file->size});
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
    const uint32_t channels = frame.has_alpha || !covers_canvas ? 4 : 3;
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
    return apply_exif(image, find_chunk(webp, "EXIF"), error);
}

// libwebp owns the canvas, and does the blending and the disposal.
typedef struct WebpReel {
    Reel reel;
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
    g_array_unref(reel->delays);
    g_free(reel);
}

Reel *open_webp(Reader file, Error *error) {
    const WebPData data = {file.bytes, file.size};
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
    return g_memdup2(&(WebpReel){.reel = reel, .decoder = decoder}, sizeof(WebpReel));
}

// WebP, through libwebp. An animation gives its first frame.
#include "codec/webp.h"

#include <string.h>
#include <webp/decode.h>
#include <webp/demux.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(WebPDemuxer, WebPDemuxDelete)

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
    WebPChunkIterator exif;
    return !WebPDemuxGetChunk(webp, "EXIF", 1, &exif) ||
           apply_exif_orientation(image, exif.chunk.bytes, exif.chunk.size, error);
}

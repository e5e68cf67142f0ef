#include "codec/webp_writer.h"

#include <errno.h>
#include <webp/encode.h>

enum { LOSSLESS_EFFORT = 3 }; // of 9

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WebPPicture, WebPPictureFree)

static int write_bytes(const uint8_t *bytes, size_t size, const WebPPicture *picture) {
    return size == 0 || fwrite(bytes, 1, size, picture->custom_ptr) == size;
}

static bool configure(WebPConfig *config, uint32_t quality) {
    if (!WebPConfigInit(config)) {
        return false;
    }
    config->exact = true;         // a filter reads the colour of transparent texels too
    config->use_sharp_yuv = true; // keeps coloured edges from bleeding
    config->thread_level = 1;
    config->quality = (float)quality;
    return quality != WEBP_QUALITY_LOSSLESS || WebPConfigLosslessPreset(config, LOSSLESS_EFFORT);
}

static bool explain_failure(WebPEncodingError code, FILE *stream, Error *error) {
    if (ferror(stream)) {
        return FAIL(error, "cannot write: %s", g_strerror(errno));
    }
    const bool overflows = code == VP8_ENC_ERROR_PARTITION0_OVERFLOW ||
                           code == VP8_ENC_ERROR_PARTITION_OVERFLOW ||
                           code == VP8_ENC_ERROR_FILE_TOO_BIG;
    return overflows ? FAIL(error, "WebP cannot hold so much detail; lower the quality or the size")
                     : FAIL(error, "out of memory");
}

bool webp_write(const Image *image, uint32_t quality, FILE *stream, Error *error) {
    const bool has_alpha = image->format == FORMAT_RGBA8;
    g_assert((has_alpha || image->format == FORMAT_RGB8) && quality <= 100);
    if (MAX(image->width, image->height) > WEBP_MAX_DIMENSION) {
        return FAIL(error, "the image is %u x %u, and WebP holds at most %d pixels a side",
                    image->width, image->height, WEBP_MAX_DIMENSION);
    }
    WebPConfig config;
    g_auto(WebPPicture) picture = {0};
    if (!configure(&config, quality) || !WebPPictureInit(&picture)) {
        return FAIL(error, "libwebp is not the version that mipwalk was built with");
    }
    picture.use_argb = true;
    picture.width = (int)image->width;
    picture.height = (int)image->height;
    picture.writer = write_bytes;
    picture.custom_ptr = stream;
    const bool imported = has_alpha
                              ? WebPPictureImportRGBA(&picture, image->data[0], 4 * picture.width)
                              : WebPPictureImportRGB(&picture, image->data[0], 3 * picture.width);
    return (imported && WebPEncode(&config, &picture)) ||
           explain_failure(picture.error_code, stream, error);
}

#include "codec/jpeg_writer.h"

#include <errno.h>
#include <jpeglib.h>
#include <setjmp.h>

enum { BAND_ROWS = 256, WHOLE_CHROMA_QUALITY = 90 };

typedef struct Encoder {
    struct jpeg_compress_struct jpeg;
    struct jpeg_error_mgr errors;
    jmp_buf escape;
    uint32_t width, height, channels, quality;
    bool halves_chroma;
    const RowSource *source; // fills `rows` with a band at a time; NULL if they are all there
    uint8_t *rows;
} Encoder;

static void escape(j_common_ptr jpeg) {
    longjmp(((Encoder *)jpeg)->escape, 1);
}

static void start(Encoder *encoder, FILE *stream) {
    struct jpeg_compress_struct *jpeg = &encoder->jpeg;
    jpeg_create_compress(jpeg);
    jpeg_stdio_dest(jpeg, stream);
    jpeg->image_width = encoder->width;
    jpeg->image_height = encoder->height;
    jpeg->input_components = (int)encoder->channels;
    jpeg->in_color_space = encoder->channels == 1 ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, (int)encoder->quality, TRUE);
    if (!encoder->halves_chroma) {
        jpeg->comp_info[0].h_samp_factor = jpeg->comp_info[0].v_samp_factor = 1;
    }
    jpeg_start_compress(jpeg, TRUE);
}

static bool write_scanlines(Encoder *encoder, Error *error) {
    const RowSource *source = encoder->source;
    const size_t row_size = (size_t)encoder->width * encoder->channels;
    for (uint32_t y = 0; y < encoder->height; y++) {
        if (source && y % BAND_ROWS == 0 &&
            !row_source_fill(source, y, MIN(BAND_ROWS, source->height - y), encoder->rows, error)) {
            return false;
        }
        JSAMPROW row = encoder->rows + (source ? y % BAND_ROWS : y) * row_size;
        jpeg_write_scanlines(&encoder->jpeg, &row, 1);
    }
    jpeg_finish_compress(&encoder->jpeg);
    return true;
}

static bool encode(Encoder *encoder, FILE *stream, Error *error) {
    if (MAX(encoder->width, encoder->height) > JPEG_MAX_DIMENSION) {
        return FAIL(error, "the image is %u x %u, and JPEG holds at most %ld pixels a side",
                    encoder->width, encoder->height, JPEG_MAX_DIMENSION);
    }
    encoder->jpeg.err = jpeg_std_error(&encoder->errors);
    encoder->errors.error_exit = escape;
    if (setjmp(encoder->escape)) {
        char text[JMSG_LENGTH_MAX];
        encoder->errors.format_message((j_common_ptr)&encoder->jpeg, text);
        error_set(error, "cannot write: %s", ferror(stream) ? g_strerror(errno) : text);
        jpeg_destroy_compress(&encoder->jpeg);
        return false;
    }
    start(encoder, stream);
    const bool done = write_scanlines(encoder, error);
    jpeg_destroy_compress(&encoder->jpeg);
    return done;
}

bool jpeg_write_rows(const RowSource *source, uint32_t quality, FILE *stream, Error *error) {
    g_autofree uint8_t *band = g_try_malloc(BAND_ROWS * row_source_row_size(source));
    // Colour at full resolution: a texture is seen magnified, where halved chroma shows.
    Encoder encoder = {.width = source->width,
                       .height = source->height,
                       .channels = 3,
                       .quality = quality,
                       .source = source,
                       .rows = band};
    return band ? encode(&encoder, stream, error) : FAIL(error, "out of memory");
}

bool jpeg_write_image(const Image *image, uint32_t quality, FILE *stream, Error *error) {
    g_assert(image->format == FORMAT_R8 || image->format == FORMAT_RGB8);
    Encoder encoder = {.width = image->width,
                       .height = image->height,
                       .channels = format_info(image->format)->channels,
                       .quality = quality,
                       .halves_chroma =
                           image->usage == USAGE_COLOR && quality < WHOLE_CHROMA_QUALITY,
                       .rows = image->data[0]};
    return encode(&encoder, stream, error);
}
